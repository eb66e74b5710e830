// The official TypeScript client, on one protocol revision: node client.mjs REVISION STEPS COMMAND...
// Each step is a call, with the answer to give if it asks for confirmation. It prints what it got, as JSON.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [revision, steps, command, ...args] = process.argv.slice(2);
const client = new Client(
  { name: "test", version: "1" },
  {
    capabilities: { elicitation: { form: {} } },
    versionNegotiation: { mode: revision === "2025-11-25" ? "legacy" : { pin: revision } },
  },
);
const asked = [];
let action;
client.setRequestHandler("elicitation/create", (request) => {
  asked.push(request.params.message);
  return { action };
});

await client.connect(new StdioClientTransport({ command, args, env: process.env }));
const { tools } = await client.listTools();
const results = [];
for (const { answer, ...call } of JSON.parse(steps)) {
  action = answer;
  results.push(await client.callTool(call).catch((error) => ({ code: error.code })));
}
console.log(JSON.stringify({ revision: client.getNegotiatedProtocolVersion(), tools, results, asked }));
await client.close();

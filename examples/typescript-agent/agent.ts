// An agent loop that leaves its tools to a Callgate server. `npm run types` writes callgate.d.ts.
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./callgate.js";

type Result = components["schemas"]["Result"];
type Problem = components["schemas"]["Problem"];

const MAX_STEPS = 10;

function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}.`);
  return value;
}

/** A call that is refused or fails is still a 200. An error here means that the request itself was turned down. */
async function dataOf<T>(request: Promise<{ data?: T; error?: Problem; response: Response }>): Promise<T> {
  const { data, error, response } = await request;
  if (data === undefined) throw new Error(`Callgate answered ${response.status}: ${error?.detail}`);
  return data;
}

async function askModel(messages: unknown[], tools: unknown[]): Promise<Record<string, unknown>> {
  const response = await fetch(`${setting("MODEL_URL")}/chat/completions`, {
    method: "POST",
    headers: { Authorization: `Bearer ${setting("MODEL_KEY")}`, "Content-Type": "application/json" },
    body: JSON.stringify({ model: setting("MODEL"), messages, tools }),
  });
  if (!response.ok) throw new Error(`The model answered ${response.status}: ${await response.text()}`);
  return (await response.json()) as Record<string, unknown>;
}

function describe(result: Result): string {
  const facts = [result.status, result.error?.code, result.business_id, result.replayed && "replayed"];
  return `${result.tool}: ${facts.filter(Boolean).join(", ")}`;
}

// A task is one conversation. Within it, a write that the model repeats is done once.
const task = randomUUID();
const params = { path: { task } };
const callgate = createClient<paths>({
  baseUrl: setting("CALLGATE_URL"),
  headers: { Authorization: `Bearer ${setting("CALLGATE_KEY")}`, "Callgate-Task": task },
});

const question = process.argv[2];
if (!question) throw new Error('Say what the user wants: npm start -- "Refund 80 yuan of order A1."');
console.log(`user: ${question}`);
const messages: unknown[] = [{ role: "user", content: question }];

for (let step = 0; step < MAX_STEPS; step++) {
  const tools = await dataOf(callgate.GET("/v1/tools", { params: { query: { format: "openai" } } }));
  const reply = await askModel(messages, tools);
  const turn = await dataOf(callgate.POST("/v1/tasks/{task}/replies", { params, body: reply }));
  messages.push(...turn.messages);
  for (const result of turn.results) console.log(`  ${describe(result)}`);
  if (turn.text) console.log(`model: ${turn.text}`);
  if (turn.stop) break;
}

// What really changed, whatever the model says.
for (const receipt of await dataOf(callgate.GET("/v1/tasks/{task}/receipts", { params }))) {
  console.log(`receipt: ${describe(receipt)}`);
}

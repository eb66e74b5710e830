// An OpenID Connect provider on loopback. It prints its issuer, and ends when its standard input does.
// Its sign-in page takes any user with any claims, as `?user=bob&claims={…}`.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer();
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const issuer = `http://127.0.0.1:${server.address().port}`;
const accounts = new Map();

// A native client may come back to any port of loopback.
const client = { application_type: "native", redirect_uris: ["http://127.0.0.1/console/sign-in/callback"] };
const provider = new Provider(issuer, {
  clients: [
    { ...client, client_id: "callgate", client_secret: "s3cret" },
    { ...client, client_id: "public", token_endpoint_auth_method: "none" },
  ],
  pkce: { required: () => true },
  claims: { openid: ["sub", "tenant", "permissions", "realm_access"], profile: ["name"], email: ["email"] },
  conformIdTokenClaims: false,
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...accounts.get(sub), sub }) }),
});
const answer = provider.callback();

server.on("request", async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, issuer);
  if (!pathname.startsWith("/interaction/")) return answer(request, response);
  const accountId = searchParams.get("user");
  if (!accountId) {
    response.setHeader("Content-Type", "text/html");
    return response.end('<form><input name="user"><input name="claims"><button>Sign in</button></form>');
  }
  accounts.set(accountId, JSON.parse(searchParams.get("claims")));
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
});
process.stdin.on("end", () => process.exit()).resume();
console.log(issuer);

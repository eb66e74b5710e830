# Gitea, governed by this file alone. Every tool has one effect, as the caller's own Gitea user.
# It has no breaker, which so many faults at once would rightly open.
store: sqlite:///${STORE}
limits: {lease: 2}
servers:
  git:
    openapi: ${GITEA}/swagger.v1.json
    url: ${PROXY}/api/v1
    headers: {Authorization: "token ${GIT_TOKEN}"}
    user_headers: {Sudo: ctx.principal.user}
    tools:
      issueCreateIssue:
        effect: write
        permission: git
        intent: [owner, repo, title]
        set: {body: 'body + " <!-- " + ctx.idempotency_key + " -->"'}
        timeout: ${SECONDS}
        settle: ${SECONDS}
        breaker: false
        lookup: {tool: issueListIssues, found: "result.exists(i, i.body.contains(ctx.idempotency_key))"}
        returns: "{'number': result.number}"
      issueCreateComment:
        effect: write
        permission: git
        intent: all
        set: {body: 'body + " <!-- " + ctx.idempotency_key + " -->"'}
        timeout: ${SECONDS}
        settle: ${SECONDS}
        breaker: false
        lookup: {tool: issueGetComments, found: "result.exists(c, c.body.contains(ctx.idempotency_key))"}
        returns: "{'id': result.id}"
      issueAddTime:
        effect: write
        permission: git
        intent: all
        resource: "issue:{owner}/{repo}/{index}"
        timeout: ${SECONDS}
        settle: ${SECONDS}
        breaker: false
        before: {tool: issueTrackedTimes, result: "result.map(t, t.id)"}
        lookup:
          tool: issueTrackedTimes
          found: result.exists(t, !(t.id in before) && t.time == time && t.user_name == ctx.principal.user)
        returns: "{'id': result.id}"
      issueDelete:
        effect: irreversible
        permission: git
        intent: all
        resource: "issue:{owner}/{repo}/{index}"
        approval: {approver: boss}
        timeout: ${SECONDS}
        settle: ${SECONDS}
        breaker: false
        lookup: {tool: issueGetIssue, missing: 404, found: result == null}

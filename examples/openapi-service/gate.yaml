store: ${GATE_STORE:-sqlite:///gate.db}
roles:
  staff: [tickets]
  manager: [tickets, "tickets:approve"]
servers:
  desk:
    openapi: openapi.yaml
    url: ${DESK_URL:-http://127.0.0.1:8080}
    user_headers: {X-User: ctx.principal.user}
    tools:
      listTickets: {effect: read, permission: tickets}
      getTicket: {effect: read, permission: tickets}

      openTicket:
        effect: write
        permission: tickets
        # One ticket for a device in a conversation, however the model words the fault.
        intent: [device]
        business_id: id
        # The ticket carries the write's key, so after a lost reply the gate can ask whether it is there.
        set: {reference: ctx.idempotency_key}
        settle: 2
        lookup:
          tool: listTickets
          arguments: {reference: ctx.idempotency_key}
          found: result.exists(ticket, ticket.reference == ctx.idempotency_key)

      deleteTicket:
        effect: irreversible
        permission: tickets
        intent: [id]
        resource: "ticket:{id}"
        approval: {approver: "tickets:approve"}
        settle: 2
        lookup: {tool: getTicket, missing: 404, found: result == null}

openapi: 3.1.0
info: {title: Help desk, version: "1"}
paths:
  /tickets:
    get:
      operationId: listTickets
      summary: List the tickets.
      parameters:
        - {name: reference, in: query, description: Only those with this reference., schema: {type: string}}
      responses:
        "200": {description: The tickets.}
    post:
      operationId: openTicket
      summary: Open a ticket for a fault.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [device, description]
              properties:
                device: {type: string, description: "The device's label, such as printer-3."}
                description: {type: string, description: What is wrong with it.}
                reference: {type: string, description: An id of the caller's own.}
      responses:
        "201": {description: The new ticket.}
  /tickets/{id}:
    parameters:
      - {name: id, in: path, required: true, description: The ticket's number., schema: {type: integer}}
    get:
      operationId: getTicket
      summary: Show a ticket.
      responses:
        "200": {description: The ticket.}
        "404": {description: There is no such ticket.}
    delete:
      operationId: deleteTicket
      summary: Delete a ticket for good.
      responses:
        "204": {description: It is deleted.}
        "404": {description: There is no such ticket.}

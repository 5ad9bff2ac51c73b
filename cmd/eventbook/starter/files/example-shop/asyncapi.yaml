asyncapi: 3.0.0
info:
  title: Example Shop
  version: 1.0.0
  description: Takes orders from customers.
  # What stands here holds for every event of the service.
  x-contract:
    owner: {name: Checkout, email: checkout@example.com}
    domain: Sales
    systemOfRecord: The orders database
    delivery: at-least-once
    compatibility: forward
    unknownVersions: Set aside a major version that you do not know.

servers:
  production:
    host: kafka.example.com:9093
    protocol: kafka-secure

channels:
  orders:
    address: shop.orders.v1
    # What stands here holds for every event on the channel.
    x-contract:
      ordering: {key: orderId}
      retention: {period: 7 days, cleanup: delete, kind: transactional}
      replay:
        versions: ">=1.0.0"
        sideEffects: Safe for rebuilding a list of orders. Do not email or charge anyone again.
    messages:
      OrderPlaced: {$ref: '#/components/messages/OrderPlaced'}

operations:
  publishOrders:
    action: send
    channel: {$ref: '#/channels/orders'}

components:
  messages:
    # Name an event for what has happened, and not for what should happen next.
    OrderPlaced:
      name: OrderPlaced
      title: Order placed
      summary: A customer has confirmed an order.
      contentType: application/json
      x-contract:
        meaning: The shop has accepted the order. It has not been paid for yet.
        publishedWhen: After the order has been committed to the database.
        identity: {fields: [eventId], scope: Unique across the shop. A repeat has the same one.}
        subject: {field: orderId}
        eventTime: placedAt
      payload:
        type: object
        # Subscribers must pass over fields that they do not know.
        additionalProperties: true
        required: [eventId, orderId, placedAt, handover]
        properties:
          eventId: {type: string, format: uuid, description: Names this occurrence.}
          orderId: {type: string, description: The number on the receipt.}
          placedAt: {type: string, format: date-time, description: When the customer confirmed.}
          handover:
            type: string
            description: How the goods reach the customer.
            enum: [post, pickup]
            x-contract:
              values:
                post: Sent to the customer's address.
                pickup: Kept at a counter until the customer comes.
          customerEmail:
            type: string
            format: email
            description: Where the receipt goes. Absent for an order at the counter.
            x-contract: {personalData: true}
      examples:
        - name: An order by post
          payload:
            eventId: 3c9a7e10-52b4-4f6d-8a21-7d0e5b4c9f36
            orderId: A-10482
            placedAt: '2027-01-15T09:30:00Z'
            handover: post
            customerEmail: customer@example.com

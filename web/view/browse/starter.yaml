asyncapi: 3.0.0
info:
  title: Orders
  version: 1.0.0
  contact:
    name: Checkout team
    email: checkout@example.com
channels:
  orders:
    address: shop.orders
    messages:
      OrderPlaced:
        summary: A customer has confirmed an order.
        payload:
          type: object
          required: [orderId]
          properties:
            orderId:
              type: string
              description: The number on the receipt.
operations:
  announceOrder:
    action: send
    channel:
      $ref: '#/channels/orders'

name: Shop
tables:
  product:
    key: product_id
    columns: {product_id: integer, brand: text}
  sale:
    key: id
    columns: {id: bigint, made_on: date, product_id: integer, customer: text, amount: "decimal(12,2)", batch: text}
    references: {product_id: product}
    partition: made_on
  refund:
    columns: {id: bigint, made_on: date, product_id: integer, customer: text, amount: "decimal(12,2)", batch: text}
    references: {product_id: product}
    partition: made_on
cubes:
  Sales:
    fact: sale
    dimensions:
      Date: {calendar: made_on}
      Product: {via: product_id, levels: {Brand: brand}}
    measures:
      Lines: {count: "*"}
      Amount: {sum: amount}
      Largest: {max: amount}
      Customers: {distinct: customer}
    aggregates:
      - [Date.Day, Product.Brand]
  Refunds:
    fact: refund
    dimensions:
      Date: {calendar: made_on}
      Product: {via: product_id, levels: {Brand: brand}}
    measures:
      Lines: {count: "*"}
      Amount: {sum: amount}
      Largest: {max: amount}
      Customers: {distinct: customer}
    aggregates:
      - [Date.Day, Product.Brand]

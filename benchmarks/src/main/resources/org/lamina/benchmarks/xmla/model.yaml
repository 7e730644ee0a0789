name: Wide
naming: mondrian
tables:
  customer:
    key: id
    columns: {id: integer, region: text, name: text}
  article:
    key: id
    columns: {id: integer, family: text, name: text}
  sale:
    columns: {customer: integer, article: integer, amount: "decimal(9,2)"}
    references: {customer: customer, article: article}
cubes:
  Sales:
    fact: sale
    dimensions:
      Customer: {via: customer, levels: {Region: region, Name: {key: id, name: name}}}
      Article: {via: article, levels: {Family: family, Name: {key: id, name: name}}}
    measures:
      Amount: {sum: amount, format: "#,##0.00"}

name: Shop
tables:
  product:
    key: id
    columns: {id: integer, name: text, brand: text, category: text, colour: text, grams: integer}
  store:
    key: id
    columns: {id: integer, city: text, country: text}
  employee:
    key: id
    columns: {id: integer, name: text, boss: integer, sign: text}
  sale:
    columns: {sold_on: date, product_id: integer, store_id: integer, employee_id: integer, customer: text,
              units: integer, amount: "decimal(18,2)"}
    references: {product_id: product, store_id: store, employee_id: employee}
  budget:
    columns: {store_id: integer, amount: "decimal(18,2)"}
    references: {store_id: store}
cubes:
  Sales:
    fact: sale
    dimensions:
      Date: {calendar: sold_on}
      Product:
        via: product_id
        levels: {Category: category, Brand: brand, Article: {key: id, name: name, properties: {Grams: grams}}}
        attributes: {Colour: colour}
      Store: {via: store_id, levels: {Country: country, City: city}}
      Staff: {via: employee_id, levels: {Employee: {key: id, name: name, parent: boss}}}
      Customer: {levels: {Customer: customer}}
    measures:
      Units: {sum: units}
      Amount: {sum: amount, format: "$#,##0.00"}
      Customers: {distinct: customer}
      Largest: {max: units}
      Stock: {sum: units, over_time: last}
      Price: {mdx: "[Measures].[Amount] / [Measures].[Units]"}
    sets:
      Best: {mdx: "TopCount([Product].[Article].Members, 2, [Measures].[Units])"}
    kpis:
      Volume: {value: "[Measures].[Units]", goal: "100", status: "Sgn(KPIValue('Volume') - KPIGoal('Volume'))"}
    aggregates: [[Date.Month, Product.Brand], [Store.City]]
  Budget:
    fact: budget
    dimensions:
      Store: {via: store_id, levels: {Country: country, City: city}}
    measures:
      Budget: {sum: amount}
  Ledger:
    fact: sale
    dimensions:
      Staff:
        via: employee_id
        levels:
          Employee: {key: id, name: name, parent: boss, operator: sign}
    measures:
      Units: {sum: units}
  Plan:
    combines: [Sales, Budget]
roles:
  Swiss:
    cubes:
      Sales: {hidden_measures: [Amount], hierarchies: {Store: {members: [{allow: [CH]}]}}}
  Bern:
    cubes:
      Sales: {hierarchies: {Store: {members: [{allow: [CH, Bern]}], totals: hidden}}}

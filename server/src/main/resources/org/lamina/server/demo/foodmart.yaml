# FoodMart, a chain of grocery stores, and its sales in 1997.
name: FoodMart
sources:
  foodmart: {url: "<url>", user: FOODMART, password: FOODMART}

tables:
  time_by_day:
    key: time_id
    columns: {time_id: integer, the_date: timestamp, the_day: text, the_month: text, the_year: integer,
              day_of_month: integer, month_of_year: integer, quarter: text}
    from: {source: foodmart, table: time_by_day}
  product_class:
    key: product_class_id
    columns: {product_class_id: integer, product_subcategory: text, product_category: text,
              product_department: text, product_family: text}
    from: {source: foodmart, table: product_class}
  product:
    key: product_id
    columns: {product_id: integer, product_class_id: integer, brand_name: text, product_name: text}
    references: {product_class_id: product_class}
    from: {source: foodmart, table: product}
  store:
    key: store_id
    columns: {store_id: integer, store_type: text, store_name: text, store_city: text, store_state: text,
              store_country: text, store_sqft: integer}
    from: {source: foodmart, table: store}
  customer:
    key: customer_id
    columns: {customer_id: integer, fullname: text, city: text, state_province: text, country: text, gender: text,
              marital_status: text, education: text, yearly_income: text}
    from: {source: foodmart, table: customer}
  promotion:
    key: promotion_id
    columns: {promotion_id: integer, promotion_name: text, media_type: text}
    from: {source: foodmart, table: promotion}
  sales_fact_1997:
    columns: {time_id: integer, product_id: integer, store_id: integer, customer_id: integer, promotion_id: integer,
              unit_sales: "decimal(10,4)", store_sales: "decimal(10,4)", store_cost: "decimal(10,4)"}
    references: {time_id: time_by_day, product_id: product, store_id: store, customer_id: customer,
                 promotion_id: promotion}
    partition: time_id.the_date
    from: {source: foodmart, table: sales_fact_1997, watermark: time_id, lookback: 0, window: 1}

cubes:
  Sales:
    fact: sales_fact_1997
    dimensions:
      Time:
        via: time_id
        levels: {Year: the_year, Quarter: quarter, Month: month_of_year, Day: day_of_month}
      Product:
        via: product_id
        levels:
          Product Family: product_class_id.product_family
          Product Department: product_class_id.product_department
          Product Category: product_class_id.product_category
          Product Subcategory: product_class_id.product_subcategory
          Brand Name: brand_name
          Product Name: product_name
      Store:
        via: store_id
        levels: {Store Country: store_country, Store State: store_state, Store City: store_city, Store Name: store_name}
      Store Type: {via: store_id, levels: {Store Type: store_type}}
      Customers:
        via: customer_id
        levels: {Country: country, State Province: state_province, City: city, Name: {key: customer_id, name: fullname}}
      Gender: {via: customer_id, levels: {Gender: gender}}
      Marital Status: {via: customer_id, levels: {Marital Status: marital_status}}
      Education Level: {via: customer_id, levels: {Education Level: education}}
      Yearly Income: {via: customer_id, levels: {Yearly Income: yearly_income}}
      Promotions: {via: promotion_id, levels: {Promotion Name: promotion_name}}
      Promotion Media: {via: promotion_id, levels: {Media Type: media_type}}
    measures:
      Unit Sales: {sum: unit_sales, format: "#,##0"}
      Store Sales: {sum: store_sales, format: "#,##0.00"}
      Store Cost: {sum: store_cost, format: "#,##0.00"}
      Sales Count: {count: "*", format: "#,##0"}
      Customer Count: {distinct: customer_id, format: "#,##0"}
      Profit: {mdx: "[Measures].[Store Sales] - [Measures].[Store Cost]", format: "$#,##0.00"}
    aggregates:
      - [Time.Month, Product.Product Department, Store.Store State]
      - [Time.Month, Gender.Gender, Marital Status.Marital Status, Education Level.Education Level]

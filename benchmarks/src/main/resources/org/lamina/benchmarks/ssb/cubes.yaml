cubes:
  Reach:
    fact: lineorder
    dimensions:
      Date:
        via: lo_orderdate
        levels: {Year: d_year, Month: {key: d_yearmonthnum, name: d_yearmonth}}
      Part:
        via: lo_partkey
        levels: {Manufacturer: p_mfgr, Category: p_category}
    measures:
      Customers: {distinct: lo_custkey}
      Suppliers: {distinct: lo_suppkey}
    aggregates: []
  Orders:
    fact: lineorder
    dimensions:
      Date:
        via: lo_orderdate
        levels:
          Year: {key: d_year, period: year}
          Month: {key: d_yearmonthnum, name: d_yearmonth, period: month}
          Day: {key: d_datekey, name: d_date, period: day}
      Week:
        via: lo_orderdate
        levels: {Year: d_year, Week: d_weeknuminyear}
      Customer:
        via: lo_custkey
        levels: {Region: c_region, Nation: c_nation, City: c_city, Customer: {key: c_custkey, name: c_name}}
      Supplier:
        via: lo_suppkey
        levels: {Region: s_region, Nation: s_nation, City: s_city, Supplier: {key: s_suppkey, name: s_name}}
      Part:
        via: lo_partkey
        levels: {Manufacturer: p_mfgr, Category: p_category, Brand: p_brand1, Part: {key: p_partkey, name: p_name}}
      Discount:
        levels: {Discount: lo_discount}
      Quantity:
        levels: {Quantity: lo_quantity}
    measures:
      Revenue: {sum: lo_revenue}
      Discounts: {sum: lo_extendedprice * lo_discount}
      Profit: {sum: lo_revenue - lo_supplycost}

<?xml version="1.0" encoding="UTF-8"?>
<!-- The benchmark's cubes, as Mondrian defines them. -->
<Schema name="SSB">
  <Dimension name="Date" type="TimeDimension">
    <Hierarchy hasAll="true" allMemberName="All" primaryKey="d_datekey">
      <Table name="dates"/>
      <Level name="Year" column="d_year" type="Integer" levelType="TimeYears" uniqueMembers="true"/>
      <Level name="Month" column="d_yearmonthnum" nameColumn="d_yearmonth" type="Integer" levelType="TimeMonths" uniqueMembers="true"/>
      <Level name="Day" column="d_datekey" nameColumn="d_date" type="Integer" levelType="TimeDays" uniqueMembers="true"/>
    </Hierarchy>
  </Dimension>
  <Dimension name="Customer">
    <Hierarchy hasAll="true" allMemberName="All" primaryKey="c_custkey">
      <Table name="customer"/>
      <Level name="Region" column="c_region" uniqueMembers="true"/>
      <Level name="Nation" column="c_nation" uniqueMembers="true"/>
      <Level name="City" column="c_city" uniqueMembers="true"/>
      <Level name="Customer" column="c_custkey" nameColumn="c_name" type="Integer" uniqueMembers="true"/>
    </Hierarchy>
  </Dimension>
  <Dimension name="Supplier">
    <Hierarchy hasAll="true" allMemberName="All" primaryKey="s_suppkey">
      <Table name="supplier"/>
      <Level name="Region" column="s_region" uniqueMembers="true"/>
      <Level name="Nation" column="s_nation" uniqueMembers="true"/>
      <Level name="City" column="s_city" uniqueMembers="true"/>
      <Level name="Supplier" column="s_suppkey" nameColumn="s_name" type="Integer" uniqueMembers="true"/>
    </Hierarchy>
  </Dimension>
  <Dimension name="Part">
    <Hierarchy hasAll="true" allMemberName="All" primaryKey="p_partkey">
      <Table name="part"/>
      <Level name="Manufacturer" column="p_mfgr" uniqueMembers="true"/>
      <Level name="Category" column="p_category" uniqueMembers="true"/>
      <Level name="Brand" column="p_brand1" uniqueMembers="true"/>
      <Level name="Part" column="p_partkey" nameColumn="p_name" type="Integer" uniqueMembers="true"/>
    </Hierarchy>
  </Dimension>
  <Cube name="Orders">
    <Table name="lineorder"/>
    <DimensionUsage name="Date" source="Date" foreignKey="lo_orderdate"/>
    <DimensionUsage name="Customer" source="Customer" foreignKey="lo_custkey"/>
    <DimensionUsage name="Supplier" source="Supplier" foreignKey="lo_suppkey"/>
    <DimensionUsage name="Part" source="Part" foreignKey="lo_partkey"/>
    <Dimension name="Discount">
      <Hierarchy hasAll="true" allMemberName="All">
        <Level name="Discount" column="lo_discount" type="Integer" uniqueMembers="true"/>
      </Hierarchy>
    </Dimension>
    <Dimension name="Quantity">
      <Hierarchy hasAll="true" allMemberName="All">
        <Level name="Quantity" column="lo_quantity" type="Integer" uniqueMembers="true"/>
      </Hierarchy>
    </Dimension>
    <Measure name="Revenue" column="lo_revenue" aggregator="sum"/>
    <Measure name="Discounts" aggregator="sum">
      <MeasureExpression><SQL dialect="generic">lo_extendedprice * lo_discount</SQL></MeasureExpression>
    </Measure>
    <Measure name="Profit" aggregator="sum">
      <MeasureExpression><SQL dialect="generic">lo_revenue - lo_supplycost</SQL></MeasureExpression>
    </Measure>
  </Cube>
  <Cube name="Reach">
    <Table name="lineorder"/>
    <DimensionUsage name="Date" source="Date" foreignKey="lo_orderdate"/>
    <DimensionUsage name="Part" source="Part" foreignKey="lo_partkey"/>
    <Measure name="Customers" column="lo_custkey" aggregator="distinct-count"/>
    <Measure name="Suppliers" column="lo_suppkey" aggregator="distinct-count"/>
  </Cube>
</Schema>

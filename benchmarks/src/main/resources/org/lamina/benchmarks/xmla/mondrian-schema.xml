<?xml version="1.0" encoding="UTF-8"?>
<!-- The cube of model.yaml, as Mondrian defines it. Only Lamina is asked for the articles themselves. -->
<Schema name="Wide">
  <Cube name="Sales">
    <Table name="sale"/>
    <Dimension name="Customer" foreignKey="customer">
      <Hierarchy hasAll="true" primaryKey="id">
        <Table name="customer"/>
        <Level name="Region" column="region" uniqueMembers="true"/>
        <Level name="Name" column="id" nameColumn="name" type="Integer" uniqueMembers="true"/>
      </Hierarchy>
    </Dimension>
    <Dimension name="Article" foreignKey="article">
      <Hierarchy hasAll="true" primaryKey="id">
        <Table name="article"/>
        <Level name="Family" column="family" uniqueMembers="true"/>
      </Hierarchy>
    </Dimension>
    <Measure name="Amount" column="amount" aggregator="sum" formatString="#,##0.00"/>
  </Cube>
</Schema>

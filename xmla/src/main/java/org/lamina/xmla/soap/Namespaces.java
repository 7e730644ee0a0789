package org.lamina.xmla.soap;

/** The XML namespaces of the protocol. */
public final class Namespaces {
    public static final String SOAP = "http://schemas.xmlsoap.org/soap/envelope/";
    public static final String XMLA = "urn:schemas-microsoft-com:xml-analysis";
    public static final String ROWSET = XMLA + ":rowset";
    public static final String CELL_SET = XMLA + ":mddataset";
    public static final String EMPTY = XMLA + ":empty";
    public static final String EXCEPTION = XMLA + ":exception";
    public static final String MULTIPLE_RESULTS =
            "http://schemas.microsoft.com/analysisservices/2003/xmla-multipleresults";
    public static final String ENGINE = "http://schemas.microsoft.com/analysisservices/2003/engine";
    public static final String SQL = "urn:schemas-microsoft-com:xml-sql";
    public static final String XSD = "http://www.w3.org/2001/XMLSchema";
    public static final String XSI = "http://www.w3.org/2001/XMLSchema-instance";

    private Namespaces() {}
}

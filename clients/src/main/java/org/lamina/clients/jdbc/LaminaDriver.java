package org.lamina.clients.jdbc;

import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.Product;

/** The driver for {@code jdbc:lamina://host:port}. It registers itself. */
public final class LaminaDriver extends UnregisteredDriver {
    static {
        new LaminaDriver().register();
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Address address = new Address(url, info == null ? new Properties() : info);
        return LaminaConnection.open(this, factory, address);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) {
        Properties given = info == null ? new Properties() : info;
        DriverPropertyInfo role = new DriverPropertyInfo(Address.ROLE, given.getProperty(Address.ROLE));
        role.description = "The model's role that limits what statements see.";
        DriverPropertyInfo aggregates =
                new DriverPropertyInfo(Address.AGGREGATES, given.getProperty(Address.AGGREGATES, "true"));
        aggregates.description = "With false, every answer comes from the facts.";
        aggregates.choices = new String[] {"true", "false"};
        return new DriverPropertyInfo[] {role, aggregates};
    }

    @Override
    public Meta createMeta(AvaticaConnection connection) {
        return new LocalMeta(connection);
    }

    @Override
    protected AvaticaFactory createFactory() {
        return new LaminaFactory();
    }

    @Override
    protected DriverVersion createDriverVersion() {
        return new DriverVersion(
                "Lamina JDBC driver", Product.VERSION, Product.NAME, Product.VERSION, false, 0, 1, 0, 1);
    }

    @Override
    protected String getConnectStringPrefix() {
        return Address.PREFIX;
    }
}

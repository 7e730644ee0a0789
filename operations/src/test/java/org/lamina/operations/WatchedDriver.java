package org.lamina.operations;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;

/** Passes everything on to a real database, and lets a test act or fail just before each query. */
final class WatchedDriver implements Driver {
    @FunctionalInterface
    interface Watcher {
        void see(String sql) throws SQLException;
    }

    private final String url;
    private final String realUrl;
    private volatile Watcher watcher = sql -> {};

    WatchedDriver(String name, String realUrl) {
        this.url = "jdbc:watched:" + name;
        this.realUrl = realUrl;
    }

    String url() {
        return url;
    }

    void watch(Watcher next) {
        watcher = next;
    }

    @Override
    public Connection connect(String asked, Properties info) throws SQLException {
        if (!acceptsURL(asked)) {
            return null;
        }
        Connection real = DriverManager.getConnection(realUrl);
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (self, method, arguments) -> {
                    if (method.getName().equals("prepareStatement")) {
                        watcher.see((String) arguments[0]);
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    @Override
    public boolean acceptsURL(String asked) {
        return asked.startsWith(url);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String asked, Properties info) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }
}

import CPostgres
import Database

extension DatabaseAddress {
    /// Returns nil if libpq cannot parse the URL. libpq's error message is discarded, because it can quote the
    /// password.
    public static func postgres(url: String) -> Self? {
        guard url.hasPrefix("postgres://") || url.hasPrefix("postgresql://"), let options = PQconninfoParse(url, nil)
        else { return nil }
        PQconninfoFree(options)
        return Self { _ in PostgresDriver(url: url) }
    }
}

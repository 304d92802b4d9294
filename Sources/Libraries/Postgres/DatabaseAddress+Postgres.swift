import CPostgres
import Database

extension DatabaseAddress {
    /// Nil unless libpq understands the URL. Its complaint is not passed on, because that can quote the password.
    public static func postgres(url: String) -> Self? {
        guard url.hasPrefix("postgres://") || url.hasPrefix("postgresql://"), let options = PQconninfoParse(url, nil)
        else { return nil }
        PQconninfoFree(options)
        return Self { _ in PostgresDriver(url: url) }
    }
}

import Database

extension Migration {
    static let reviews = Migration(
        5,
        """
        SELECT 1;
        """)
}

import Database

extension Migration {
    static let mail = Migration(
        6,
        """
        SELECT 1;
        """)
}

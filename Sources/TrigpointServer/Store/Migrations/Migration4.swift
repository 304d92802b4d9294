import Database

extension Migration {
    static let search = Migration(
        4,
        """
        SELECT 1;
        """)
}

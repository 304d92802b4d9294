import Database

extension Migration {
    static let webhooks = Migration(
        7,
        """
        SELECT 1;
        """)
}

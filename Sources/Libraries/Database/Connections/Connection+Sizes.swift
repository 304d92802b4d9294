extension Connection {
    /// An expression for the bytes that columns of text hold together. `LENGTH` would count characters.
    public func bytes(in columns: SQL...) -> SQL {
        columns.reduce("0") { sum, column -> SQL in
            driver.dialect == .sqlite
                ? "\(sum) + COALESCE(LENGTH(CAST(\(column) AS BLOB)), 0)"
                : "\(sum) + COALESCE(OCTET_LENGTH(\(column)), 0)"
        }
    }
}

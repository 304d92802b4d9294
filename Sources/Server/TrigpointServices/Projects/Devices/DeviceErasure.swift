import Database

extension DeviceQueries {
    /// A device that signed a photo stays so that the signature can be checked, without the name that its owner gave it.
    func anonymize(where condition: SQL) throws {
        let hasSigned: SQL = "EXISTS (SELECT 1 FROM photos WHERE device_id = devices.id)"
        try db.run("DELETE FROM devices WHERE \(condition) AND NOT \(hasSigned)")
        try db.run("UPDATE devices SET name = 'Device' WHERE \(condition)")
    }
}

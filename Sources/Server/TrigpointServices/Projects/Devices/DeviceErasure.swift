import Database

extension DeviceQueries {
    /// Deletes the matching devices. One that signed a photo only loses its name, to keep the signature verifiable.
    func anonymize(where condition: SQL) throws {
        let hasSigned: SQL = "EXISTS (SELECT 1 FROM photos WHERE device_id = devices.id)"
        try db.run("DELETE FROM devices WHERE \(condition) AND NOT \(hasSigned)")
        try db.run("UPDATE devices SET name = 'Device' WHERE \(condition)")
    }
}

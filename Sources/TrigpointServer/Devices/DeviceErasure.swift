import Database

extension Connection {
    /// A device that signed a photo stays so that the signature can be checked, without the name that its owner gave it.
    func forgetDevices(where condition: SQL) throws {
        let hasSigned: SQL = "EXISTS (SELECT 1 FROM photos WHERE device_id = devices.id)"
        try run("DELETE FROM devices WHERE \(condition) AND NOT \(hasSigned)")
        try run("UPDATE devices SET name = 'Device' WHERE \(condition)")
    }
}

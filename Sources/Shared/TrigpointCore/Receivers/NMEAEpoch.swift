/// The NMEA sentences that share one time of day.
struct NMEAEpoch {
    let timeOfDay: Int
    var rmc, gga, gst: NMEASentence?

    var sentenceCount: Int { [rmc, gga, gst].count { $0 != nil } }

    /// The epoch's fix, or nil if it has no valid one. An RMC sentence, if there is one, decides whether it is valid.
    var fix: ReceiverFix? {
        let number = gga?[6].wholeNumber ?? 0
        let isValid = rmc.map { $0[2].equals("A") && !$0[12].equals("N") } ?? (number > 0)
        guard isValid, let position = rmc == nil ? gga?.position(at: 2) : rmc?.position(at: 3) else { return nil }
        let qualities = ReceiverFix.Quality.allCases
        let byMode: [(String, ReceiverFix.Quality)] = [
            ("A", .standalone), ("D", .differential), ("P", .precise), ("R", .rtkFixed), ("F", .rtkFloat),
            ("E", .estimated), ("M", .manual), ("S", .simulated),
        ]
        func positive(_ field: ArraySlice<UInt8>?) -> Double? {
            field?.decimal.flatMap { $0 > 0 && $0 < 1e5 ? $0 : nil }
        }
        return ReceiverFix(
            position: position, timeOfDay: timeOfDay, date: rmc?.date(at: 9),
            altitude: gga?[9].decimal.flatMap { abs($0) < 1e5 ? $0 : nil },
            quality: (1...qualities.count).contains(number)
                ? qualities[number - 1] : byMode.first { rmc?[12].equals($0.0) == true }?.1,
            satellitesUsed: gga?[7].wholeNumber, hdop: positive(gga?[8]),
            reportedError: positive(gst?[6]).flatMap { north in
                positive(gst?[7]).map { LocalPlane.Point(east: $0, north: north).length }
            })
    }
}

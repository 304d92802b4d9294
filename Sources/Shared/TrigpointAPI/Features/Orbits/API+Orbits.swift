extension API {
    public static let orbits = Endpoint<NoBody, Orbits>(
        "getOrbits", .get, "\(prefix: root)/orbits", "The element sets for the sky map. For anyone who is signed in.")
    public static let addOrbits = Endpoint<FileBytes, Orbits>(
        "addOrbits", .post, "\(prefix: root)/orbits",
        "Takes the navigation satellites of OMM as CSV or of a TLE file, where it is newer than what is known. For admins."
    )
}

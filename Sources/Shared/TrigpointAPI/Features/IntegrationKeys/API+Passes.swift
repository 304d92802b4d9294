extension API {
    private static let passesPath: PathTemplate = "\(prefix: projectPath)/passes"

    public static let passes = Endpoint<NoBody, Page<Pass>>(
        "listPasses", .get, passesPath,
        "The project's Open311 keys and the addresses of its EGNSS4ALL apps. For owners.")
    public static let createPass = Endpoint<PassDraft, Pass>(
        "createPass", .post, passesPath, statuses: [201], "Makes one, and shows its secret this once. For owners.")
    public static let revokePass = Endpoint<NoBody, NoBody>(
        "revokePass", .delete, "\(prefix: passesPath)/\(.pass)", "Ends one. What came through it stays. For owners.")
}

extension Parameter<Pass.ID> {
    public static let pass = Self("pass", "The pass's id.")
}

extension Event.Action {
    public static let passCreated: Self = "pass.created"
    public static let passRevoked: Self = "pass.revoked"
}

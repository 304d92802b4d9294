extension API {
    public static let enrolDevice = Endpoint<DeviceEnrolment, Device>(
        "enrolDevice", .post, "\(prefix: projectPath)/devices", statuses: [201, 200],
        "Enrols a signing key as yours. A repeat gives 200, and does not undo a revocation. For contributors.")
    public static let devices = Endpoint<NoBody, Page<Device>>(
        "listDevices", .get, "\(prefix: projectPath)/devices", query: paging, "The enrolled devices. For owners.")
    public static let revokeDevice = Endpoint<NoBody, NoBody>(
        "revokeDevice", .delete, "\(prefix: projectPath)/devices/\(.device)",
        "Ends a device's sign-in, and marks the photos that arrive from it from now on. For owners.")
}

extension Parameter<Device.ID> {
    public static let device = Self("device", "The device's id.")
}

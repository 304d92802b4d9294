import TrigpointAPI

extension Routes {
    mutating func addDeviceAPI(_ devices: Devices) {
        addCreating(API.enrolDevice) { call in try await devices.enrol(call.json(), in: call.slug, as: call.caller) }
        add(API.devices) { call in try await devices.devices(in: call.slug, call.page, as: call.caller) }
        add(API.revokeDevice) { call in try await devices.revoke(call.path(.device), in: call.slug, as: call.caller) }
    }
}

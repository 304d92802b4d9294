import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addDeviceAPI(_ devices: Devices) {
        addCreating(API.enrolDevice) { context in
            try await devices.enrol(context.json(), in: context.slug, as: context.caller)
        }
        add(API.devices) { context in try await devices.devices(in: context.slug, context.page, as: context.caller) }
        add(API.revokeDevice) { context in
            try await devices.revoke(context.path(.device), in: context.slug, as: context.caller)
        }
    }
}

import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addDevicePages(_ services: Services) {
        addScreen(Pages.devices) { context, _ in
            let devices = try await services.devices.devices(in: context.slug, context.page, as: context.caller)
            return devicesScreen(devices, in: try await services.projects.project(context.slug, as: context.caller))
        }
        addForm(Pages.revokeDevice) { context, _ in
            try await services.devices.revoke(context.path(.device), in: context.slug, as: context.caller)
            return context.redirect(to: Pages.devices)
        }
    }
}

private func devicesScreen(_ devices: Page<Device>, in project: Project) -> Screen {
    Screen(localized("Devices"), in: (project, .fieldApp)) {
        pageHeading(
            localized("Devices"),
            lead: localized(
                "Each signs its photos with a key of its own. Revoke one that is lost, and it is signed out. If its user signs in again, its unsent photos still arrive, and are marked."
            ))
        if devices.items.isEmpty {
            emptyState(
                localized("No devices yet"),
                localized("A phone enrols itself when a contributor uses the field app in this project."))
        } else {
            Tag.ul("panel rows") { for device in devices.items { row(device, in: project) } }
        }
        nextPageLink(Pages.devices, cursor: devices.nextCursor, [Argument(.project, project.slug)])
    }
}

private func row(_ device: Device, in project: Project) -> HTML {
    let detail = localized(
        "Enrolled on \(device.enrolledAt.readable(in: project)), key \(device.fingerprint.prefix(12))")
    return listRow("\(device.user.name): \(device.name)", detail: detail) {
        avatar(device.user.name)
    } actions: {
        if let revokedAt = device.revokedAt {
            badge(localized("Revoked on \(revokedAt.readable(in: project))"))
        } else {
            actionButton(
                localized("Revoke"), to: Pages.revokeDevice.url(project, Argument(.device, device.id)), style: "danger",
                confirm: localized("Revoke this device of \(device.user.name) and sign it out? It cannot be undone."))
        }
    }
}

import Foundation
import TestServer
import TrigpointAPI

/// A contributor to a site's project, with a key that is enrolled there.
struct Phone {
    let user: TestClient
    let key: TestKey
    let device: Device
    let projectID: Project.ID

    init(at site: Site) async throws {
        (user, key) = (try await site.addMember(.contributor), try TestKey())
        device = try await user.enrol(key).decoded()
        projectID = try await user.get(project).decoded(as: Project.self).id
    }

    func capture(of picture: Data, _ change: (inout DeviceCapture) -> Void = { _ in }) -> DeviceCapture {
        var capture = DeviceCapture.taken(picture, in: projectID, by: device.user.id)
        change(&capture)
        return capture
    }

    func sign(_ picture: Data, _ change: (inout DeviceCapture) -> Void = { _ in }) throws -> SignedCapture {
        try key.signed(capture(of: picture, change))
    }

    func send(_ picture: Data, _ capture: SignedCapture, _ draft: ReportDraft = ReportDraft()) async throws -> Report {
        var draft = draft
        draft.captures = [capture]
        return try await user.submit(draft, [picture])
    }

    func status(_ picture: Data, _ capture: SignedCapture) async throws -> PhotoSignature.Status? {
        try await send(picture, capture).photos[0].signature?.status
    }
}

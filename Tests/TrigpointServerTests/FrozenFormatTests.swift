import Cryptography
import Database
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointOperations
@testable import TrigpointPages
@testable import TrigpointRoutes
@testable import TrigpointServer
@testable import TrigpointServices
@testable import TrigpointStore

/// Existing stores depend on these. If one fails, undo the change and add a migration instead.
struct FrozenFormatTests {
    /// A new migration's hash is in the failure's message: add it here.
    private static let migrations = [
        "adcfcd38b118435701e4ac60f7c03d2c93c52a45869c16591932cddb9467244b",
        "81b04655516059ef27d0163aa3755429e299bf1940bda8b1d5a3bc612b874682",
        "ef8a65a2b05b205710663535245440ad2939a194a9075ecec9b8eab83b64a116",
        "e07f67d4841bf0541d044cee8e039dc93da32a7f3619282af2f32331c1e04938",
        "489a122f03515bb4632a6e0ce819cec52672b62ea6a49e4da63555d2a09e8884",
        "1851e81ad7241b4dc362737d94e8bfa0091c89391ad5300659b6d5599dda0819",
        "fab718ea04dd887ee6541ce65aed86ef1c52f59bb6496e2b84c60d388fe289c2",
        "96cee6fff52773ea9d04434edd00d3bc28a3553a97882d9e9a54a4dd5af401cc",
        "21cb4435ad100c79db3f73bbac03e99056d5d3fc66191ec76cebe918e48ec460",
        "ec228cb1a30a5e8dcc4cfc7f8ae14519c59ab0a98e8388647df177f57f3abab9",
        "5417901ec5bb29e36312ecfcd7dd10bcf29ff1bccb048fda1c3f3c2dbe79cc1c",
        "b3e1711e51a72d24bd6c369a48ed604c22c49f31e68908fb707fad19a36d2f4e",
        "7a97e6a49f110121b76f61ea1ef45437f38887c847f1e4c77215b333ff5f6962",
    ]

    @Test func releasedMigrationsNeverChange() {
        #expect(Migration.all.map { SHA256Digest(of: $0.script).description } == Self.migrations)
        #expect(Migration.all.map(\.number) == Array(1...Migration.all.count))
    }

    @Test func theSubmissionDigestNeverChanges() throws {
        let draft = ReportDraft(
            title: " Gate é", description: "Line\r\nbreak", latitude: 52.375, longitude: -4.875,
            fields: ["d": .list(["y", "z"]), "c": .flag(true), "b": .number(1.5), "a": .text("x"), "e": .text("")])
        #expect(try digest(of: draft) == "32c8e44e33c4b45217940cb56013d22d113769404935c8ae5ec42f94aae42bbf")

        let signed = ReportDraft(
            prefersPhotoPosition: true, captures: [SignedCapture(record: "{}", signature: "c2ln", publicKey: "a2V5")],
            sentAt: .now)
        #expect(try digest(of: signed) == "43669eafc6ede39f7864d403a49df616141b7c4606207e32a10ac1f2eaa6034b")

        let region = Region(x: 0.1, y: 0.2, width: 0.3, height: 0.4)
        let post = ReportDraft(
            place: Place.ID("00000000-0000-4000-8000-000000000001"), licence: .attribution,
            retouches: [Retouch(blackouts: [region], crop: region, quarterTurns: 1, look: "noir")])
        #expect(try digest(of: post) == "85dabdcffbbc6946000a079d5bfa38562be6612098704c257383031f514a6565")
    }

    private func digest(of draft: ReportDraft) throws -> String {
        try Submission(draft, photoCount: 1, arrival: .now).digest(withPhotos: [SHA256Digest(of: "photo")]).description
    }
}

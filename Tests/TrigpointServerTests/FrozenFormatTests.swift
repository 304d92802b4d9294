import Cryptography
import Database
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

/// Existing stores depend on these formats. If a test fails, undo the change and add a migration instead.
struct FrozenFormatTests {
    /// The hash of each migration. After adding a migration, copy its hash here from the failure message.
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
        "50261289ae2b3702f12ba88f749b4584ff083530247d50c6fa0656c5cea46d81",
        "c6b4f77ea6c7bfe3142e8ec7bb5c1aa76dabb62b01579012502c01a5680dcea9",
        "0ee7e030dabb136465eb59b19afb7886438350749cd68e801a49d99bc3dd7c2f",
        "c1b3aff4aa747122597474bc40bd637ecf9a38f895cbdd604af7e12823f01a2f",
        "339788595f00d7ce1349954ddb872d4b3f0238c42df1ba9180e68a9dc5aecc24",
        "8bfb984c4390ad772cf4af30b11b469e05dfb9870dd8f99e1752946246839450",
        "cfaa1be4d164d413a7dcddb4289a161505a20ece987724d34e6d1b60d170b98e",
        "1bd8a342d74a6475a8f8481db4a06bc2b60982080387b69b7e4e7ccfe535a6e5",
        "4f74b17c1de54009c359259f948b562671308be98990eda0b43ae67d69229804",
        "d72225f9423a22104b47073353ce5237dd60d2174e772f6d2065561a898830ca",
        "00dcc424941aab0ccf20736b98639ad370fcdcacd8a0ceb93050b67e93dade85",
        "4e48f6f72b1635f42f93856366cdd62134a963cda211ead12e38de1149888de9",
    ]

    private static let postgresMigrations = [
        "2885cd3f9817e436d16fb3331084a9a1a9f1d47dc5453a49eb12fb9cb92617da",
        "9f55242138d9772a0b1c16fcddc21f048bdcde3a1569932c62155e847d1540b5",
        "5023c2d35778a3a1fd4bcf50307d59eb9953def3fdc48b87041176a015b9b7a0",
        "05ea6ca4e186e6ac4655d56a00673fbb98b45c7a32f7e8fd1a1306f0a4315d1a",
        "e49977fa09900a48b5a43fcabf6f8ddf7ce46814205b0c2b7598c422245f692b",
        "2cf81b488913547e4e0f19f47f2b5266572543e2674d049ada3b07d5d5d2f786",
        "c8bf3b3fb9f2725a521b90a3585bed36e27421f193d28fa3ceb7cc08b2e1886c",
        "33b51d9d7dcf6c08b09385c51fdb2815f78594268abe6b0e88d303d22f215d86",
        "e49e631e30fd8c3ee3ed51f41a79c10598c0ea1e8db4ad570ca8a117637d5bda",
        "a9d4ac9ee3838f8319ab75d19efa9fdaaf16159ed04e7d8affd35b795bdb49c7",
        "720c068b4095a982ae34a7fc5002215d30fe648e08555200135dbb564ca64cb8",
        "072626f7de53ffcc77e8607cd575d67e2de79be74dd26f7455a0893f0e10b3cd",
        "23e1d4a79441b04fd20aaa68e2921844c558cabf67c34efb734b2b3174166b7a",
        "fc9daf7fb6e12ced526fe752df132d14cd874371abe5a9d9a6ea1182ea77962d",
        "fb5df3d9f88e7f793a0c2d18039ac5c1741c805b93fe4d3b10e52a5a154791f9",
        "bf66f179ee0d63fde7c1967ddf28325fff25398fbfb8330bcefecf11648344af",
        "83c649dd5ae19298698ec5445d8b014c28b26435ed7f92548ecd1bb4740a5fc2",
        "ef2a41bd7a0bf53213575b3ae64cc1ca5ef3860d1e397c5d3ae5a78bd3b12f42",
        "42f53139a4480d2b398fa1bf2d332dcdf95cd503723f633486876f43b787fc2f",
        "b2e0ccedc1856dd6d88f03bb33d19f95e46d7164b5b69a8f2259fed6f84eb2ac",
        "fc41c08d5f12ad2f75435c54472006898594e55283430638613c6f4d1f7b009e",
        "bc6b24bdf8a25f710f76acbccd8a0da006833972e5a8c47e8531afb644a65a99",
        "122bea9fb4b1e9d137dda88c90609897525ada109467747efbe9eced5dc3d0ee",
        "08a7cfa47d482b3cd96c516427b23db2ae0efef2e8d6fc889f8766261e356f3e",
        "b0df8407666ca3918e217db1b3edc4f4daacb7fd0bc7c821f4fd3565dd66ba8f",
    ]

    @Test func releasedMigrationsNeverChange() {
        #expect(Migration.all.map { SHA256Digest(of: $0.sqlite).description } == Self.migrations)
        #expect(Migration.all.map { SHA256Digest(of: $0.postgres ?? "").description } == Self.postgresMigrations)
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

import Cryptography
import Foundation
import Synchronization
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct EGNSS4ALLTests {
    @Test func anIPhoneAnswersATaskAndAnswersItAgainWhenItIsReturned() async throws {
        try await Site.with(preset: "site") { site in
            try await site.edit(ProjectEdit(timeZone: "Europe/Prague", features: ["egnss4all": true, "tasks": true]))
            let (phone, task) = try await (site.iPhone(of: "ana"), site.owner.assign(to: "ana"))
            let number = try #require(await phone.tasks().first).id
            #expect(try await !phone.answer(task: number, note: ""))
            for _ in 1...2 { #expect(try await phone.send(photo(1), task: number, note: "hay & clover, 100% + more")) }
            for _ in 1...2 { #expect(try await phone.answer(task: number, note: "Mown & 5% +")) }

            let report = try #require(await site.owner.reports().first)
            let (capture, answered) = try await (
                report.photos[0].capture, site.owner.get("\(project)/tasks/\(task.id)").decoded(as: FieldTask.self)
            )
            #expect(answered.state == .provided && answered.note == "Mown & 5% +" && answered.reports == [report.id])
            #expect(
                report.properties.description == "hay & clover, 100% + more"
                    && report.photos[0].signature?.status == .checksummed)
            #expect(
                report.position == Coordinate(latitude: 50.0871, longitude: 14.4208)
                    && capture?.takenAt == Timestamp("2026-05-14T08:15:30Z"))
            #expect(
                capture?.headingReference == .magneticNorth && capture?.altitudeDatum == .seaLevel
                    && capture?.accuracyM == 4.7)
            #expect(
                try await site.owner.browser.get("/projects/fields/reports/\(report.id)").text.contains(
                    "Checksummed, not signed"))
            #expect(try await !phone.send(photo(2), task: number))

            try await site.owner.call(
                "POST", "\(project)/tasks/\(task.id)/steps", #"{"step":"return","text":"Closer"}"#)
            #expect(
                try await phone.tasks().map { "\($0.status) \($0.textReturned ?? "")" } == [
                    "new Closer", "returned Closer",
                ])
            #expect(try await phone.send(photo(2), task: number, digest: "0"))
            #expect(try await phone.answer(task: number, note: ""))
            #expect(try await site.owner.reports().first?.photos[0].signature?.status == .wrongChecksum)
            #expect(try await phone.tasks().map { "\($0.status) \($0.photosIds.count)" } == ["data provided 2"])
        }
    }

    @Test func everyCallChecksTheSecretURLAndOwnership() async throws {
        let log = Mutex("")
        try await Site.with {
            $0.log = { line in log.withLock { $0 += line } }
        } body: { site in
            let draft = PassDraft(kind: .egnss4all, name: "Phone", user: "owner")
            #expect(
                try await site.owner.send(API.createPass, draft, Argument(.project, "fields")).outcome
                    == "409 feature_off")
            try await site.edit(ProjectEdit(features: ["egnss4all": true]))
            var (ana, bo) = try await (site.iPhone(of: "ana"), site.iPhone(of: "bo", role: .reviewer))
            _ = try await site.owner.assign(to: "ana")
            #expect(try await ana.download(ana.unassigned()[0])?.starts(with: [0xFF, 0xD8]) == true)
            #expect(try await ana.send(photo(1)))
            let (task, picture) = try await (ana.tasks()[0].id, ana.unassigned()[0])
            #expect(try await ana.download(picture) == photo(1))

            #expect(try await bo.download(picture) == nil)
            #expect(
                try await [
                    bo.send(photo(2), task: task), bo.answer(task: task, note: ""), bo.logIn("ana"),
                    bo.tasks().count > 0,
                ] == [false, false, false, false])
            #expect(
                try await bo.call("comm_unassigned", "user_id=\(ana.userID)", as: IPhone.Unassigned.self).status
                    == "error")

            try await site.store.write { db, _ in
                let user = try db.users.find(named: "ana")
                try db.users.setPassword(#require(try db.users.passwordHash(of: user)), of: user)
            }
            #expect(
                try await [
                    ana.download(picture) != nil, ana.logIn("ana", password: "wrong"), ana.logIn("ana"),
                    ana.download(picture) != nil,
                ] == [false, false, true, true])
            for pass in try await site.owner.items(Pass.self, at: "\(project)/passes") where pass.user.name == "ana" {
                try await site.owner.call("DELETE", "\(project)/passes/\(pass.id)")
            }
            #expect(
                try await [ana.download(picture) != nil, ana.logIn("ana"), bo.logIn("bo")] == [false, false, true])
            try await site.edit(ProjectEdit(features: ["egnss4all": false]))
            #expect(try await !bo.logIn("bo"))
            #expect(log.withLock { $0.contains("comm_login.php") && !$0.contains(secret(of: ana.address)) })
        }
    }

    @Test func androidSendsStandardFormsAndGetsPathsAndParcels() async throws {
        struct Reply: Decodable {
            struct Path: Decodable { let id, name, area, start: String }
            struct Shape: Decodable { let identificator, wgsGeometry: String }
            let pathId, photoId: String?
            let paths: [Path]?
            let shapes: [Shape]?
        }
        try await Site.with { site in
            try await site.edit(ProjectEdit(timeZone: "Europe/Prague", features: ["egnss4all": true]))
            let iPhone = try await site.iPhone(of: "ana")
            var network = site.server.stranger
            network.headers["Authorization"] = "Basic dXNlcjpwYXNz"
            func call(_ script: String, _ values: [String: String]) async throws -> Reply {
                let form = values.merging(["user_id": iPhone.userID]) { $1 }.map {
                    $0 + "="
                        + ($1.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "").replacing(
                            "%20", with: "+")
                }
                return try await IPhone(network: network, address: iPhone.address + "/").call(
                    script, form.joined(separator: "&"), as: Reply.self)
            }
            let corners = [(50, 14), (50, 14.001), (50.001, 14.001), (50.001, 14)].enumerated().map {
                #"{"lat":\#($1.0),"lng":\#($1.1),"created":"2026-05-14 10:2\#($0):00"}"#
            }
            let walk = [
                "name": "A + B", "start": "2026-05-14 10:20:00", "end": "2026-05-14 10:24:00", "area": "1",
                "points": "[\(corners.joined(separator: ","))]",
            ]
            let number = try #require(await call("comm_path", walk).pathId)
            #expect(try await call("comm_path", walk).pathId == number)
            let path = try #require(await call("comm_get_paths", [:]).paths?.first)
            #expect(
                [path.id, path.name, path.start] == [number, "A + B", "2026-05-14 10:20:00"]
                    && abs((Double(path.area) ?? 0) - 7975) < 5)
            #expect(
                try await iPhone.call(
                    "comm_path",
                    "user_id=\(iPhone.userID)&name=C%20+%20D&start=2026-05-14%2011:00:00&end=x&points=[\(corners[0])]"
                ).status == "ok")
            let stored = try await site.owner.items(WalkedPath.self, at: "\(project)/paths")
            #expect(
                stored.map { "\($0.name) \($0.startedAt)" } == [
                    "C + D 2026-05-14T08:20:00.000Z", "A + B 2026-05-14T10:20:00.000Z",
                ])

            let json = try
                #"{"lat":0,"lng":0,"note":null,"created":"2026-05-14T08:15:30.250Z","networkInfo":{"wifi":["home"]},"photo":"\#(photo().base64EncodedString())"}"#
            let first = try #require(await call("comm_photo", ["photo": json]).photoId)
            #expect(try await call("comm_photo", ["photo": json]).photoId == first)
            let report = try #require(await site.owner.reports().first)
            #expect(report.position == nil && report.photos[0].signature?.record?.contains("home") == false)

            let area =
                #"{"name":"P-12","geometry":{"type":"Polygon","coordinates":[[[14,50],[14.5,50],[14.5,50.5],[14,50]]]}}"#
            // Of the two parcels, the phone gets only the one for which its user has a task.
            let own = Area.ID()
            for id in [own, Area.ID()] { try await site.owner.call("PUT", "\(project)/areas/\(id)", area) }
            _ = try await site.owner.assign(to: "ana") { $0.area = own }
            let shapes = try await call(
                "comm_shapes", ["min_lat": ".5", "max_lat": "51", "min_lng": "13", "max_lng": "15"]
            ).shapes
            #expect(
                shapes?.map { $0.identificator + $0.wgsGeometry } == ["P-12[[[50,14],[50,14.5],[50.5,14.5],[50,14]]]"])
        }
    }

    @Test func aPhotoIsKeptHoweverItsPhoneWritesTimes() async throws {
        try await Site.with { site in
            try await site.edit(ProjectEdit(features: ["egnss4all": true]))
            let phone = try await site.iPhone(of: "ana")
            for (seed, created) in ["2026-05-14 3:15:30\u{202F}PM", "2569-05-14 03:15:30", "?"].enumerated() {
                #expect(try await phone.send(photo(seed), created: created))
            }
            #expect(try await site.owner.reports().map(\.takenLocal) == [nil, nil, LocalTime("2026-05-14T15:15:30")])
        }
    }

    @Test func theDigestIsThatOfTheApps() {
        let file = SHA256Digest(of: Data([0xFF, 0xD8, 0xFF, 0xFB, 0xEF, 0xBE, 0xFF, 0xFF, 0xD9]))
        #expect(
            EGNSS4ALLPhoto.digest(of: file, created: "2025-05-14 10:15:30", user: "42")
                == "040d6271ccf98bddc0242cf5ab06452ef3b73fc0a3b8bc2b24d0dc311b5e74f1")
    }

    @Test func aStandardFormReadsBackWhateverItHolds() {
        var random = SeededRandom(seed: 8)
        for _ in 0..<300 {
            let text = String((0..<12).compactMap { _ in "a +&=%{é\n4F".randomElement(using: &random) })
            let encoded = (text.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "").replacing(
                "%20", with: "+")
            #expect(EGNSS4ALLForm(Array("note=\(encoded)&a=1".utf8), isAndroid: true)["note"] == text)
            #expect(EGNSS4ALLForm(Array("status=data provided&note=\(text)".utf8), isAndroid: false)["note"] == text)
        }
    }
}

extension Site {
    /// Adds a member, and returns an app that is logged in as them.
    fileprivate func iPhone(of name: String, role: Role = .contributor) async throws -> IPhone {
        try await addMember(role, named: name)
        let pass: Pass = try await owner.send(
            API.createPass, PassDraft(kind: .egnss4all, name: "Phone", user: name), Argument(.project, "fields")
        ).decoded()
        var phone = IPhone(network: server.stranger, address: try #require(pass.secret.flatMap(URL.init(string:))).path)
        #expect(try await phone.call("comm_unassigned", "", as: IPhone.Unassigned.self).status == "error")
        try #require(await phone.logIn(name))
        return phone
    }
}

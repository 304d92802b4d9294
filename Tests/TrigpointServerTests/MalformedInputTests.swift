import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointRoutes
@testable import TrigpointServer

/// Checks that malformed input causes neither a 5xx response nor a crash.
struct MalformedInputTests {
    private static let strings =
        [
            #"\x"#, #"\ud800"#, #"\udc00a"#, #"\ud800\u0041"#, #"\u12"#, #"\u0000"#, #"\uFFFF"#, "\u{1}", "\0", "\n",
            "\t", "\\", "", "\u{301}", "\u{FEFF}", "ß🧭", "%", "/",
        ]
        .map { "\"\($0)\"" }
    private static let numbers = [
        "1e999", "-1e999", "1e-999", "-0", "01", "1.", "-", "1e", "0x10", "NaN", "9223372036854775807",
        "-9223372036854775808", "9223372036854775808", "1e19", "9.223372036854775807e18",
        String(repeating: "9", count: 400), "1.5",
    ]
    private static let texts =
        numbers + [
            "nan", "inf", "%00", "%ff%fe", "%", "%0d%0a", "%CC%81", "_", "_-1_1", "1y2p0ij32e8e7_-1y2p0ij32e8e8", ",,,",
            "nan,0,1,1", "1e308,-90,-1e308,90", "-1e308,0,1e308,0", "540,90,-540,90", "9999-12-31", "..", "=",
            String(repeating: "x", count: 5000),
        ]

    @Test func survivesMalformedJSON() async throws {
        try await Site.with { site in
            var random = SeededRandom(seed: 1)
            let report = try await site.owner.submit()
            let targets: [(String, String, [String])] = [
                (
                    "PATCH", report.path,
                    ["title", "description", "latitude", "longitude", "fields", "status", "version"]
                ),
                ("PUT", "\(project)/reports/\(Report.ID())", ["id", "uploads", "fields", "position_source"]),
                ("PATCH", project, ["name", "description", "time_zone", "is_public", "required_fields"]),
                ("POST", "\(project)/invitations", ["role", "uses"]), ("POST", "\(api)/join", ["secret", "account"]),
                ("POST", "\(api)/tokens", ["name"]), ("PATCH", "\(api)/account", ["email"]),
            ]
            let atoms = Self.strings + Self.numbers + ["null", "true", "[]", "{}"]
            let nested = atoms.flatMap { ["[\($0)]", #"{"a":\#($0)}"#] }
            for (method, path, keys) in targets {
                var members = Self.strings.map { "\($0):1" }
                for key in keys {
                    let values =
                        key == "fields"
                        ? nested + Self.strings.map { "{\($0):1}" } : (0..<5).map { _ in random.pick(nested) }
                    members += (atoms + values).map { "\"\(key)\":\($0)" }
                }
                let pairs = (0..<20).map { _ in "{\(random.pick(members)),\(random.pick(members))}" }
                let bodies =
                    atoms + members.map { "{\($0)}" } + pairs.map { String($0.dropLast(random.pick([0, 1, 3]))) }
                for body in bodies {
                    let reply = try await site.owner.call(method, path, body)
                    #expect(reply.status < 500, "\(method) \(path) \(body.debugDescription)")
                }
            }
        }
    }

    @Test func survivesMalformedForms() async throws {
        try await Site.with { site in
            let report = "/projects/fields/reports/\(try await site.owner.submit().id)"
            let forms = [
                "\(report)/edit": "title=a&description=a&latitude=1&longitude=1&version=",
                "/projects/fields/settings": "name=a&time_zone=UTC&required_fields=&is_public=",
                "/projects/fields/invitations": "invited_as=viewer&uses=1",
            ]
            for (path, form) in forms {
                for name in form.split(separator: "&").map({ $0.prefix { $0 != "=" } }) {
                    for text in Self.texts {
                        let reply = try await site.owner.browser.postForm(path, "\(form)&\(name)=\(text)")
                        #expect(reply.status < 500, "\(path) \(name)=\(text.prefix(60))")
                    }
                }
            }
        }
    }

    @Test func survivesMalformedPathsAndQueries() async throws {
        try await Site.with { site in
            var random = SeededRandom(seed: 2)
            try await site.owner.submit(ReportDraft(latitude: 90, longitude: 180))
            let admin = ["Authorization": "Bearer \(try await site.server.addUser("admin", isAdmin: true).token ?? "")"]
            let names = ["bbox", "q", "author", "from", "to", "located", "limit", "cursor", "zoom", "report", "next"]
            for route in site.server.application.routes.all
            where route.method == .get && route.path.pattern != API.openAPI.path.pattern {
                let path = route.path.pattern.replacing("{slug}", with: "fields")
                for text in Self.texts {
                    let query = path.contains("{") ? "" : "?\(random.pick(names))=\(text)&\(random.pick(names))=\(text)"
                    try await expectAnswer("GET", path.replacing(/\{\w+\}/, with: text) + query, admin, from: site)
                }
            }
            for name in names {
                for text in Self.texts {
                    for list in ["reports", "clusters"] {
                        try await expectAnswer("GET", "\(project)/\(list)?\(name)=\(text)", admin, from: site)
                    }
                }
            }
        }
    }

    @Test func survivesMalformedHeaders() async throws {
        try await Site.with { site in
            var random = SeededRandom(seed: 3)
            let (picture, upload) = try await (
                site.owner.submit().photos[0].thumbnailURL, site.owner.beginUpload(length: 9)
            )
            let usual = [
                "Authorization": "Bearer \(site.owner.token ?? "")", "Tus-Resumable": "1.0.0", "Upload-Length": "9",
                "Upload-Offset": "0", "Content-Type": Tus.mediaType,
            ]
            let names =
                usual.keys.sorted() + [
                    "Host", "Origin", "Cookie", "If-None-Match", "Upload-Metadata", "X-HTTP-Method-Override",
                ]
            let prefixes = [
                "", "", "Bearer ", "filename ", "trigpoint_session=", "multipart/form-data; boundary=", "\u{301}", "\"",
            ]
            let targets = [
                ("POST", "\(api)/uploads"), ("PATCH", upload), ("GET", picture), ("POST", "\(project)/reports"),
                ("GET", "/"),
            ]
            for _ in 0..<600 {
                var headers = usual
                headers[random.pick(names)] = random.pick(prefixes) + random.pick(Self.texts + ["", "é", "\u{7F}"])
                let (method, path) = random.pick(targets)
                try await expectAnswer(method, path, headers, from: site)
            }
        }
    }

    private func expectAnswer(_ method: String, _ path: String, _ headers: [String: String], from site: Site)
        async throws
    {
        let connection = try site.server.connect()
        try await connection.sendHead(method, path, headers)
        let reply = try await connection.reply()
        // Downloads that nobody finishes could use up the caller's share, and the next would be refused as too many.
        if reply?.headers["transfer-encoding"] == "chunked" { try await connection.skipChunks() }
        #expect(reply?.status ?? 500 < 500, "\(method) \(path.prefix(200)) \(headers.mapValues { $0.prefix(60) })")
    }
}

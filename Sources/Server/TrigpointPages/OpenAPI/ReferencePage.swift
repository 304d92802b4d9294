import Foundation
import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The human-readable API reference, generated from the same document as `openapi.json`.
struct ReferencePage: Sendable {
    private struct Operation {
        let method, path: String
        let json: JSON

        var name: String { json["operationId"]?.text ?? "" }
        var body: (type: String, schema: JSON)? {
            json["requestBody"]?["content"]?.members.min { $0.key < $1.key }.map { ($0, $1["schema"] ?? [:]) }
        }

        /// The index in `chapters`, chosen by the path's first fixed segment, or by the one after the project.
        var chapter: Int {
            let words = path.split(separator: "/").filter { !$0.hasPrefix("{") && !["api", "v1"].contains($0) }
            let word = (words.first == "projects" ? words.dropFirst().first : nil) ?? words.first ?? ""
            return chapters.firstIndex { $0.words.split(separator: " ").contains(word) } ?? chapters.count - 1
        }
    }

    /// Each chapter with the path segments that belong to it. The last chapter gets all other operations.
    private static let chapters: [(name: String, words: String)] = [
        ("Reports", "reports photos uploads bin"),
        ("Projects", "projects presets forms statuses members member-import invitations devices events storage quota"),
        ("Maps", "clusters heat changes similar towns addresses"),
        ("Reviewing", "work-list reviews moderation blocks feedback"),
        ("Tasks and land", "tasks task-import area-tasks areas area-import paths orbits"),
        ("Clean-ups", "rounds blackspots dashboard"),
        ("Feeds", "feed own-posts places place-import leaderboard press views statistics participants nickname people"),
        ("Import and export", "imports import-runs export archives evidence-key"),
        ("Other systems", "mail webhooks passes"),
        ("Accounts", "account session tokens users join set-up password-resets password-reset-requests notifications"),
        ("The server", ""),
    ]

    let document: JSON

    private var schemas: [String: JSON] { document["components"]?["schemas"]?.members ?? [:] }

    func screen(origin: String) -> Screen {
        let operations = (document["paths"]?.members ?? [:]).flatMap { path, methods in
            methods.members.map { Operation(method: $0.uppercased(), path: path, json: $1) }
        }
        let topics = Dictionary(
            grouping: operations.sorted { ($0.path, $0.method) < ($1.path, $1.method) }, by: \.chapter
        ).sorted { $0.key < $1.key }
        return Screen("API reference") {
            pageHeading(
                "API reference",
                lead: "Make a token on your account page, and set TOKEN to it. Public projects can be read without one."
            ) {
                Tag.a("button", .href(API.openAPI.path.filled())) { "openapi.json" }
            }
            Tag.nav("reference-index", .aria("label", "Topics")) {
                for (topic, _) in topics { Tag.a("chip", .href("#topic-\(topic)")) { Self.chapters[topic].name } }
            }
            for (topic, operations) in topics {
                Tag.section("panel reference", .id("topic-\(topic)")) {
                    Tag.h2 { Self.chapters[topic].name }
                    for operation in operations { entry(operation, origin: origin) }
                }
            }
            Tag.section("panel reference") {
                Tag.h2 { "Objects" }
                for (name, schema) in schemas.sorted(by: { $0.key < $1.key }) { object(name, schema) }
            }
        }
    }

    private func entry(_ operation: Operation, origin: String) -> HTML {
        let replies = (operation.json["responses"]?.members ?? [:]).filter { $0.key != "default" }.sorted {
            $0.key < $1.key
        }
        return Tag.details(.id(operation.name)) {
            Tag.summary {
                Tag.code { "\(operation.method) \(operation.path)" }
                Tag.small { operation.json["summary"]?.text ?? "" }
            }
            Tag.pre { Tag.code { curl(operation, origin: origin) } }
            Tag.dl {
                for parameter in operation.json["parameters"]?.items ?? [] {
                    term(parameter["name"]?.text ?? "") { parameter["description"]?.text ?? "" }
                }
                if let body = operation.body {
                    term("Body") { body.type == "application/json" ? type(of: body.schema) : HTML(text: body.type) }
                }
                for (status, reply) in replies {
                    term("Reply \(status)") {
                        reply["content"]?["application/json"]?["schema"].map(type)
                            ?? HTML(text: reply["content"] == nil ? "no body" : "a file")
                    }
                }
            }
        }
    }

    private func object(_ name: String, _ schema: JSON) -> HTML {
        let required = schema["required"]?.items.compactMap(\.text) ?? []
        return Tag.section(.id(name)) {
            Tag.h3 { name }
            Tag.dl {
                for (key, property) in (schema["properties"]?.members ?? [:]).sorted(by: { $0.key < $1.key }) {
                    term(key) {
                        type(of: property)
                        if !required.contains(key) { ", optional" }
                    }
                }
            }
        }
    }

    @HTMLBuilder private func term(_ name: String, @HTMLBuilder _ meaning: () -> HTML) -> HTML {
        Tag.dt { name }
        Tag.dd(content: meaning)
    }

    @HTMLBuilder private func type(of schema: JSON) -> HTML {
        if let name = schema.referredName {
            Tag.a(.href("#\(name)")) { name }
        } else if let value = schema["anyOf"]?.items.first {
            type(of: value)
            " or null"
        } else if let inner = schema["additionalProperties"]
            ?? (schema["type"]?.text == "array" ? schema["items"] : nil)
        {
            schema["items"] == nil ? "object of " : "list of "
            type(of: inner)
        } else {
            (schema["enum"]?.items ?? schema["format"].map { [$0] } ?? schema["type"].map { [$0] + $0.items } ?? [])
                .compactMap(\.text).joined(separator: " | ")
        }
    }

    /// Returns an example `curl` command. Path parameters become shell variables.
    private func curl(_ operation: Operation, origin: String) -> String {
        let path = operation.path.replacing(/\{(\w+)\}/) { "$" + $0.1.uppercased() }
        var lines = [
            "curl -H \"Authorization: Bearer $TOKEN\""
                + (["GET": "", "HEAD": " --head"][operation.method] ?? " -X \(operation.method)")
        ]
        if operation.path.hasPrefix(API.createUpload.path.pattern) {
            let more = ["POST": " -H \"Upload-Length: $BYTES\"", "PATCH": " -H 'Upload-Offset: 0'"][operation.method]
            lines.append("-H '\(Tus.resumableHeader): \(Tus.version)'\(more ?? "")")
        }
        switch operation.body {
        case nil: break
        case ("application/json", let schema)?:
            let encoder = JSONEncoder()
            encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
            lines.append(
                "--json '\(String(decoding: (try? encoder.encode(example(of: schema))) ?? Data(), as: UTF8.self))'")
        case ("multipart/form-data", _)?: lines.append(#"-F photo=@photo.jpg -F 'report={"title":"North gate"}'"#)
        case (let type, _)?: lines.append("-H 'Content-Type: \(type)' --data-binary @FILE")
        }
        let query = operation.name == API.export.name ? "?format=geojson" : ""
        return (lines + ["\"\(origin)\(path)\(query)\""]).joined(separator: " \\\n  ")
    }

    /// Returns an example value for a schema. An object gets its required keys, or one optional key if it has none.
    private func example(of schema: JSON, named name: String = "text", depth: Int = 0) -> JSON {
        let schema = schema.referredName.flatMap { schemas[$0] } ?? schema["anyOf"]?.items.first ?? schema
        if let value = schema["enum"]?.items.first ?? schema["examples"]?.items.first { return value }
        switch schema["type"]?.text {
        case "object":
            let (properties, required) = (
                schema["properties"]?.members ?? [:], schema["required"]?.items.compactMap(\.text) ?? []
            )
            let keys =
                required.isEmpty
                ? Array((["title", "name"].filter { properties[$0] != nil } + properties.keys.sorted()).prefix(1))
                : required
            return .object(
                properties.filter { keys.contains($0.key) && depth < 5 }.reduce(into: [:]) {
                    $0[$1.key] = example(of: $1.value, named: $1.key, depth: depth + 1)
                })
        case "array": return [example(of: schema["items"] ?? [:], named: name, depth: depth + 1)]
        case "integer", "number": return .number(1)
        case "boolean": return .bool(true)
        default:
            let formats = ["uuid": Report.ID.example, "date": CalendarDate.example, "date-time": Timestamp.example]
            return .string(
                formats[schema["format"]?.text ?? ""] ?? ["slug": "demo", "preset": "inspection"][name]
                    ?? name.uppercased())
        }
    }
}

extension JSON {
    fileprivate var referredName: String? { self["$ref"]?.text?.split(separator: "/").last.map(String.init) }
}

extension PageRoutes {
    mutating func addReferencePage(_ description: APIDescription) {
        addScreen(Pages.apiReference) { context, _ in
            try await ReferencePage(document: description.document).screen(origin: context.caller.origin)
        }
    }
}

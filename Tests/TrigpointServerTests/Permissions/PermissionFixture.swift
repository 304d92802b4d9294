import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages
@testable import TrigpointServer
@testable import TrigpointServices
@testable import TrigpointStore

/// Sends each rule's request to a site. Every attempt gets a new session and new objects, so attempts are independent.
struct PermissionFixture {
    private struct UnknownPlaceholder: Error { let name: String }

    /// The host of push subscriptions. Nothing is sent to it: they are created after the last event that notifies
    /// anyone.
    static let pushHost = "push.invalid"

    private let site: Site
    private let author, admin: TestClient
    private let picture, clip: Data
    private let filmed: Report
    private let gallery: ClientGallery
    private let inGallery: Report

    init(_ site: Site) async throws {
        (self.site, picture, clip) = (site, try photo(), try await video())
        for role in [Role.viewer, .contributor, .reviewer] { try await site.addMember(role) }
        author = try await site.addMember(.contributor, named: "author")
        admin = try await site.server.addUser("admin", isAdmin: true)
        try await site.server.addUser("outsider").createProject("other")
        _ = try await site.server.addUser("bystander")
        inGallery = try await author.submit(inJob: "shared")
        filmed = try await author.submit(nil, [try await video(as: "webm")])
        try await site.owner.approve(inGallery)
        gallery = try await site.owner.addGallery("field.job_number=shared") { $0.allowsDownloads = true }
    }

    /// Sends the request, and returns the `Audience` letter for the response, or its status if no letter fits.
    func answer(to visitor: Visitor, trying rule: Rule) async throws -> String {
        let client = try await client(for: visitor)
        let template =
            visitor == .client
            ? rule.address.replacing(/\{[a-z ]*secret\}/, with: "{gallery secret}").replacing(
                "{shared photo}", with: "{gallery secret}/photos/{gallery photo}") : rule.address
        let (address, body) = try await (filled(template, for: client), filled(rule.body ?? "", for: client))
        let reply: TestClient.Reply
        if [Pages.portrait.pattern, Pages.logo.pattern].contains(rule.pattern) || rule.route == "POST /add-layer-file" {
            reply = try await client.browser.postFile(picture, to: address)
        } else if rule.pattern == Pages.afterPhoto.pattern {
            reply = try await client.browser.postFile(picture, as: "photo", to: address)
        } else if [Rule.api(API.setPortrait, .anyone).route, Rule.api(API.setLogo, .anyone).route].contains(rule.route)
        {
            reply = try await client.send("PUT", address, body: picture)
        } else if address.hasSuffix("/add-document") {
            reply = try await client.browser.postFile(pdf("Note"), to: address)
        } else if address.hasSuffix("/documents") {
            reply = try await client.send("POST", address, body: pdf("Note"))
        } else if rule.isPage {
            reply = try await rule.body == nil ? client.browser.get(address) : client.browser.postForm(address, body)
        } else if rule.route == Rule.api(API.postReport, .anyone).route {
            reply = try await client.post(nil, [picture])
        } else if address.hasPrefix("\(api)/uploads") {
            let headers = ["Upload-Length": "1", "Upload-Offset": "0", "Content-Type": Tus.mediaType]
            reply = try await client.tus(rule.method.rawValue, address, headers, body: rule.body.map { Data($0.utf8) })
        } else {
            reply = try await client.call(rule.method.rawValue, address, rule.body == nil ? nil : body)
        }
        if reply["Location"]?.hasPrefix(Pages.signIn.pattern) == true, reply["Set-Cookie"] == nil { return "s" }
        // Only an admin's map file is looked at.
        if reply.status == 422,
            address.contains("layer-file")
        {
            return "Y"
        }
        // The site has no SMTP server, no geocoder and no closing day. Only callers who have permission get this error.
        if reply.status == 409,
            reply.text.contains(/cannot send e-mail|has no geocoder|is still open|last day for posts/)
        {
            return "Y"
        }
        return reply.status < 400 ? "Y" : [401: "s", 403: "f", 404: "n", 410: "x"][reply.status] ?? "(\(reply.status))"
    }

    private func client(for visitor: Visitor) async throws -> TestClient {
        guard visitor != .stranger else { return site.server.stranger }
        guard visitor != .client else {
            var client = site.server.stranger
            client.headers["Referer"] = gallery.url
            return client
        }
        let session = try await site.store.write { db, now in
            try db.credentials.insertSignIn(for: db.users.find(named: visitor.rawValue), at: now)
        }
        return author.using(token: session.token)
    }

    private func filled(_ template: String, for client: TestClient) async throws -> String {
        var text = template
        for placeholder in template.matches(of: /\{([a-z ]+)\}/) {
            text = text.replacing(placeholder.0, with: try await value(for: String(placeholder.1), client))
        }
        return text
    }

    private func value(for placeholder: String, _ client: TestClient) async throws -> String {
        switch placeholder {
        case "slug": return "fields"
        case "form": return "report"
        case "own recording":
            return client.token == nil ? "" : secret(of: try await client.upload(TestRecording.webM(seconds: 1)))
        case "own video": return client.token == nil ? "\(UploadID())" : secret(of: try await client.upload(clip))
        case "poster photo":
            try await waitUntil { try await site.count("jobs WHERE kind = 'copy_video'") == 0 }
            return "\(filmed.photos[0].id)"
        case "document":
            let present = try await author.refetch(filmed).documents?.first?.id
            if let present { return "\(present)" }
            return "\(try await author.addDocument(pdf("Note"), to: filmed.path).decoded(as: ReportDocument.self).id)"
        case "spoken id":
            let report = try await author.submit(nil, [picture])
            _ = try await author.send("PUT", "\(report.path)/voice-note", body: TestRecording.webM(seconds: 1))
            return "\(report.id)"
        case "asset": return URL(filePath: site.server.options.townsFile).lastPathComponent
        case "password": return TestServer.password
        case "unique", "crew", "alert", "update": return "\(Report.ID())"
        case "id": return "\(try await author.submit(nil, [picture]).id)"
        case "deleted":
            let report = try await author.submit(nil, [picture])
            try await author.call("DELETE", report.path)
            return "\(report.id)"
        case "job": return "\(try await site.addFailedJob())"
        case "described photo":
            let id = try await value(for: "photo", client)
            try await site.describeAllPhotos()
            return id
        case "photo": return "\(try await author.submit(nil, [picture]).photos[0].id)"
        case "upload": return secret(of: try await author.beginUpload(length: 1))
        case "own upload": return client.token == nil ? "" : try await client.upload(picture)
        case "token":
            return "\(try await author.send(API.createToken, TokenRequest(name: "Script")).decoded(as: Token.self).id)"
        case "user":
            try await site.owner.call("PUT", "\(project)/members/bystander", #"{"role":"viewer"}"#)
            return "bystander"
        case "invitee":
            let name = "n\(User.ID().description.prefix(8))"
            _ = try await site.owner.postImport("name,email\n\(name),\(name)@example.org", as: "member")
            return name
        case "spare user":
            return try await site.store.write { db, now in try db.users.insertGuest(named: "\(User.ID())", at: now).name
            }
        case "twin", "deleted twin": return try await disposableProject(isDeleted: placeholder != "twin")
        case "public key": return try TestKey().publicKey
        // Use a separate session, because revoking the device ends it.
        case "device": return "\(try await self.client(for: .author).enrol(TestKey()).decoded(as: Device.self).id)"
        case "invitation": return "\(try await invitation(to: "fields").id)"
        // Invite to the other project, so that joining changes nobody's role in this one.
        case "invitation secret": return secret(of: try await invitation(to: "other").url)
        case "reset secret":
            return secret(
                of: try await admin.call("POST", "\(api)/users/bystander/reset-link").decoded(as: ResetLink.self).url)
        case "secret": return secret(of: site.server.listening?.setUpLink)
        case "mail": return "\(try await mailed().mail.id)"
        case "share secret": return secret(of: try await mailed().link)
        case "shared photo":
            let (_, link, report) = try await mailed()
            return "\(secret(of: link))/photos/\(report.photos[0].id)"
        case "task": return "\(try await site.owner.assign(to: "author") { $0.minPhotos = 0 }.id)"
        case "located": return "\(try await author.publish().id)"
        case "round":
            return "\(try await site.owner.assignRound("author", to: [author.publish()]).decoded(as: Round.self).id)"
        case "import", "own import":
            let reply = try await (placeholder == "import" ? site.owner : client).send(
                "POST", "\(project)/imports", body: Data("lat,lon\n1,2".utf8))
            return "\((try? reply.decoded(as: ReportImport.self).id) ?? ReportImport.ID())"
        case "run": return "\(try #require(await site.owner.import("id,lat,lon\n\(UUID()),1,2").run))"
        case "pass":
            let draft = PassDraft(kind: .egnss4all, name: "Phone", user: "author")
            return
                "\(try await site.owner.send(API.createPass, draft, Argument(.project, "fields")).decoded(as: Pass.self).id)"
        case "area": return "\(try await site.owner.addArea().decoded(as: Area.self).id)"
        case "path": return "\(try await author.addPath().decoded(as: WalkedPath.self).id)"
        case "place": return "\(try await site.owner.addPlace("\(Place.ID())").id)"
        case "own comment":
            let (report, id) = (try await author.submit(nil, [picture]), ReportComment.ID())
            try await author.comment("Hi", on: report, id: id)
            return "\(report.id)/comments/\(id)"
        case "portrayed":
            _ = try await (
                value(for: "fresh limits", client), author.send("PUT", "\(api)/account/picture", body: picture)
            )
            return "author"
        case "open":
            try await admin.call(
                "PATCH", "\(api)/projects/other", #"{"is_public":true,"features":{"open_joining":true}}"#)
            return "other"
        case "nickname": return "guest\(Report.ID().description.prefix(8))"
        case "push service": return "https://\(Self.pushHost)"
        case "push keys":
            let point = try #require(Data(base64Encoded: TestKey().publicKey)).suffix(65).base64EncodedString()
            return #"{"p256dh":"\#(point)","auth":"AAAAAAAAAAAAAAAAAAAAAA"}"#
        case "fresh limits":
            try await site.store.write { db, _ in try db.run("DELETE FROM rate_limits") }
            return "Hello"
        case "site job": return "\(try await site.owner.addJob("\(SiteJob.ID())").id)"
        case "job number": return try await site.owner.addJob("\(SiteJob.ID())").number
        case "gallery": return "\(try await site.owner.addGallery("").id)"
        case "gallery secret": return secret(of: gallery.url)
        case "gallery report": return "\(inGallery.id)"
        case "gallery photo": return "\(inGallery.photos[0].id)"
        case "follow secret":
            _ = try await value(for: "fresh limits", author)
            let link: FollowLink = try await author.call("POST", "\(author.publish().path)/link").decoded()
            return secret(of: link.url)
        case "free photo": return "\(try await author.publish { $0.licence = .attribution }.photos[0].id)"
        case "poster":
            let name = "p\(User.ID().description.prefix(8))"
            try await site.addMember(.contributor, named: name).publish()
            return name
        case "tile address": return site.builtInTileAddress
        case "layer":
            try await site.store.write { db, now in try db.layers.delete(where: "TRUE", at: now) }
            return "\(try await admin.addLayer(at: site.builtInTileAddress, for: "fields").id)"
        case "own url": return site.ownURL
        case "webhook url":
            try await site.store.write { db, _ in try db.run("DELETE FROM webhooks") }
            return site.ownURL
        case "webhook":
            _ = try await value(for: "webhook url", client)
            return "\(try await site.addWebhook(isEnabled: false).id)"
        case "webhook delivery":
            let webhook = try await value(for: "webhook", client)
            let test: WebhookDelivery = try await admin.call("POST", "\(project)/webhooks/\(webhook)/test").decoded()
            return "\(webhook)/deliveries/\(test.id)"
        default: throw UnknownPlaceholder(name: placeholder)
        }
    }

    /// Returns the slug of a project with the same members and visibility, which a rule may delete.
    private func disposableProject(isDeleted: Bool) async throws -> String {
        if try await site.count("projects WHERE slug = 'twin'") == 0 { try await admin.createProject("twin") }
        try await site.store.write { db, now in
            let projectKey: Int64? = try db.value(
                """
                UPDATE projects SET deleted_at = \(isDeleted ? now : nil),
                    is_public = (SELECT is_public FROM projects WHERE slug = 'fields')
                WHERE slug = 'twin' RETURNING key
                """)
            try db.run(
                """
                INSERT INTO members (project_key, user_id, role) SELECT \(projectKey), user_id, role FROM members
                WHERE project_key = (SELECT key FROM projects WHERE slug = 'fields') ON CONFLICT DO NOTHING
                """)
        }
        return "twin"
    }

    private func mailed() async throws -> (mail: Mail, link: String, report: Report) {
        _ = try await value(for: "fresh limits", author)
        let report = try await author.submit(nil, [picture])
        let (mail, link) = try await site.mail(report, from: author)
        return (mail, link, report)
    }

    private func invitation(to slug: String) async throws -> Invitation {
        try await admin.send(API.createInvitation, InvitationRequest(role: .viewer), Argument(.project, slug)).decoded()
    }
}

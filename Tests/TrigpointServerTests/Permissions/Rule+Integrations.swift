import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointOperations
@testable import TrigpointPages
@testable import TrigpointRoutes

extension Rule {
    private static let publicOnly = Audience("nnnnnnnn", inPublic: "YYYYYYYY")

    static let integrations: [Rule] = [
        .api(API.export, .readers, at: "/api/v1/projects/fields/export?format=csv"),
        .api(API.export, .members, at: "/api/v1/projects/fields/export?format=geojson&layer=paths"),
        .api(API.export, .members, at: "/api/v1/projects/fields/export?format=zip&reports={id}"),
        .api(API.export, .owners, at: "/api/v1/projects/fields/export?format=archive"),
        .page(Pages.export, .readers),
        // An admin has permission, but gets a 422 because the body is not an archive.
        .api(API.importArchive, .init("sffffff(422)"), "no archive"),
        .page(Pages.importArchive, .admins),
        .page(Pages.importArchive, .init("sffffff(422)"), form: "file=none"),

        .api(API.passes, .owners),
        .api(API.createPass, .owners, #"{"kind":"egnss4all","name":"Phone","user":"author"}"#),
        .api(API.revokePass, .owners),
        .page(Pages.connections, .owners),
        .page(Pages.connections, .owners, form: "kind=egnss4all&name=Phone&user=author"),
        .page(Pages.revokePass, .owners, form: ""),
        .page(Pages.apiReference, .anyone),

        .integration(OGC.landing, .anyone), .integration(OGC.conformance, .anyone),
        .integration(OGC.definition, .anyone),
        .integration(OGC.collections, .anyone),
        .integration(OGC.collection, .readers), .integration(OGC.schema, .readers), .integration(OGC.items, .readers),
        .integration(OGC.item, .readers),
        .integration(Open311.discovery, publicOnly, at: "/open311/fields/discovery.json"),
        .integration(Open311.resource, publicOnly, at: "/open311/fields/v2/services.xml"),
        .integration(Open311.item, publicOnly, at: "/open311/fields/v2/requests/{id}.json"),
        // These two authenticate with their own keys, and have their own tests. EGNSS4ALL errors have status 200.
        .integration(
            Open311.resource, .init("nnnnnnnn", inPublic: "ffffffff"), form: "lat=1",
            at: "/open311/fields/v2/requests.json"),
        .integration(EGNSS4ALL.path, .anyone, form: "", at: "/native/none/egnss4allservices/comm_tasks.php"),
    ]

    /// Returns the rule for a route of an external protocol. A GET uses the token, and a form is posted as a page's is.
    static func integration(_ path: PathTemplate, _ audience: Audience, form: String? = nil, at address: String? = nil)
        -> Rule
    {
        Rule(
            method: form == nil ? .get : .post, pattern: path.pattern, audience: audience, body: form,
            address: address ?? path.pattern, isPage: form != nil)
    }
}

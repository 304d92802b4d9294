import Database
import HTTPServer
import TrigpointAPI

extension Routes {
    /// Add these last: the description covers the routes that are there by then.
    mutating func addServerAPI(_ store: Store, options: ServerOptions) {
        add(API.health) { _ in
            do { try await store.pool.requireReadable() } catch {
                throw ExplainedProblem(problem: .unavailable, description: "\(error)")
            }
            return Health(status: "ok")
        }
        add(API.about) { call in
            // The field app fills reports up to these.
            let isVisitor = try await store.read { db in try call.caller.user.map(db.isVisitor) ?? false }
            let limits = isVisitor ? options.visitorLimits.narrowing(options.limits) : options.limits
            return About(
                version: Server.version, limits: limits, canSendMail: options.mail != nil,
                canFindAddresses: options.geocoderURL != nil)
        }
        let description = APIDescription(of: all.compactMap(\.operation) + [API.openAPI])
        addScreen(Pages.apiReference) { call, _ in
            try await ReferencePage(document: description.document).screen(origin: call.caller.origin)
        }
        addRaw(API.openAPI) { _ in try await description.response }
    }
}

import Foundation
import HTTPServer
import TrigpointAPI

extension Pages {
    static let metrics: PathTemplate = "/metrics"
}

extension Routes {
    mutating func addAdminAPI(_ features: Features) {
        let (quotas, vitals) = (features.quotas, features.vitals)
        add(API.storage) { try await quotas.all($0.page, as: $0.caller) }
        add(API.projectStorage) { try await quotas.storage(of: $0.slug, as: $0.caller) }
        add(API.setQuota) { try await quotas.set($1, of: $0.slug, as: $0.caller) }
        add(API.failedJobs) { try await vitals.failedJobs($0.page, as: $0.caller) }
        add(API.retryJob) { try await vitals.retry(job: $0.path(.job), as: $0.caller) }
        add(.get, Pages.metrics, in: Dialect { problem, _ in .problem(problem) }) { call in
            let text = try await Exposition(features.traffic, vitals, as: call.caller).text
            return Response(headers: ["Content-Type": Exposition.mediaType], body: .data(Data(text.utf8)))
        }
    }
}

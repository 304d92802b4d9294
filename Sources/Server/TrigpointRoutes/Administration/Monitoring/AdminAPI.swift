import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addAdminAPI(_ services: Services) {
        let (quotas, healthMetrics) = (services.quotas, services.healthMetrics)
        add(API.storage) { try await quotas.all($0.page, as: $0.caller) }
        add(API.projectStorage) { try await quotas.storage(of: $0.slug, as: $0.caller) }
        add(API.setQuota) { try await quotas.set($1, of: $0.slug, as: $0.caller) }
        add(API.failedJobs) { try await healthMetrics.failedJobs($0.page, as: $0.caller) }
        add(API.retryJob) { try await healthMetrics.retry(job: $0.path(.job), as: $0.caller) }
        add(.get, Pages.metrics, in: ProtocolAdapter { problem, _ in .problem(problem) }) { context in
            let text = try await PrometheusFormat(services.requestMetrics, healthMetrics, as: context.caller).text
            return Response(headers: ["Content-Type": PrometheusFormat.mediaType], body: .data(Data(text.utf8)))
        }
    }
}

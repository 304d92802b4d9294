import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addTriageAPI(_ triage: Triage) {
        add(API.triage) { context, step in try await triage.take(step, in: context.slug, as: context.caller) }
        add(API.triageSetup) { context in try await triage.setup(of: context.slug, as: context.caller) }
        add(API.setTriageSetup) { context, setup in
            try await triage.changeSetup(of: context.slug, as: context.caller) { $0 = setup }
        }
    }
}

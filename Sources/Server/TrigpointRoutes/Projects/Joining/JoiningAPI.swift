import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addJoiningAPI(_ joining: Joining) {
        add(API.checkNickname) { context in
            try await joining.check(nickname: context.query(.nickname) ?? "", for: context.slug, as: context.caller)
        }
        add(API.participate) { context, request in try await joining.join(context.slug, request, as: context.caller) }
    }

}

import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addMuteAPI(_ mutes: Mutes) {
        add(API.mutes) { context in Page(items: try await mutes.muted(as: context.caller), nextCursor: nil) }
        add(API.mute) { context in try await mutes.setMuted(true, user: context.path(.user), as: context.caller) }
        add(API.unmute) { context in try await mutes.setMuted(false, user: context.path(.user), as: context.caller) }
    }
}

import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addRetouchAPI(_ retoucher: Retoucher) {
        add(API.retouch) { context, retouch in
            try await retoucher.retouch(
                context.path(.photo), in: context.slug, retouch, replacingFound: context.query(.replacesFound) == true,
                as: context.caller)
        }
    }
}

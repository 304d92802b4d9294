import TrigpointAPI

extension Routes {
    mutating func addRetouchAPI(_ retoucher: Retoucher) {
        add(API.retouch) { call, retouch in
            try await retoucher.retouch(call.path(.photo), in: call.slug, retouch, as: call.caller)
        }
    }
}

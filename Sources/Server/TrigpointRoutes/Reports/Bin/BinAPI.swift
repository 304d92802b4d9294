import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addBinAPI(_ bin: Bin) {
        add(API.bin) { try await bin.reports(in: $0.slug, $0.page, as: $0.caller) }
        add(API.emptyBin) { try await bin.empty(in: $0.slug, as: $0.caller) }
        add(API.erasedReports) { try await bin.erased(among: $1.ids, in: $0.slug, as: $0.caller) }
        add(API.eraseReport) { try await bin.erase($0.path(.report), in: $0.slug, as: $0.caller) }
    }

}

import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addReportAPI(_ services: Services) {
        let (submissions, reports, editor) = (services.submissions, services.reports, services.editor)

        addRaw(API.postReport) { context in
            guard context.request.headers.mediaType == "multipart/form-data" else {
                throw Problem.unsupportedMediaType(expected: "multipart/form-data")
            }
            return try context.response(
                for: await submissions.submit(form: context.request.body, to: context.slug, as: context.caller))
        }
        addRaw(API.putReport) { context in
            let id = try context.path(.report)
            let author = try await context.author(of: .report(id), services.handIns)
            return try context.response(
                for: await submissions.submit(context.json(), id: id, to: context.slug, as: author))
        }

        add(API.report) { context in
            try await reports.report(context.path(.report), in: context.slug, as: context.caller)
        }
        add(API.reports) { context in
            try await reports.reports(in: context.slug, matching: context.filter, context.page, as: context.caller)
        }

        add(API.editReport) { context, edit in
            try await editor.edit(context.path(.report), in: context.slug, edit, as: context.caller)
        }
        add(API.deleteReport) { context in
            try await editor.delete(context.path(.report), in: context.slug, as: context.caller)
        }
        add(API.restoreReport) { context in
            try await editor.restore(context.path(.report), in: context.slug, as: context.caller)
        }
    }
}

extension RequestContext {
    package var filter: ReportFilter {
        get throws(Problem) { try ReportFilter(query: request.query) }
    }

    fileprivate func response(for receipt: Submissions.Receipt) throws -> Response {
        var response = try Response.json(receipt.report, status: receipt.isRepeat ? 200 : 201)
        response.headers["Location"] = API.report.path.filled(
            with: Argument(.project, try slug), Argument(.report, receipt.report.id))
        response.headers["Trigpoint-Token"] = receipt.token
        return response
    }
}

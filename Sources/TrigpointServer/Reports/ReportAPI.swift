import HTTPServer
import TrigpointAPI

extension Routes {
    mutating func addReportAPI(_ features: Features) {
        let (submissions, reports, editor) = (features.submissions, features.reports, features.editor)

        addRaw(API.postReport) { call in
            guard call.request.headers.mediaType == "multipart/form-data" else {
                throw Problem.unsupportedMediaType(expected: "multipart/form-data")
            }
            return try call.response(
                for: await submissions.submit(form: call.request.body, to: call.slug, as: call.caller))
        }
        addRaw(API.putReport) { call in
            try call.response(
                for: await submissions.submit(call.json(), id: call.path(.report), to: call.slug, as: call.caller))
        }

        add(API.report) { call in try await reports.report(call.path(.report), in: call.slug, as: call.caller) }
        add(API.reports) { call in
            try await reports.reports(in: call.slug, matching: call.filter, call.page, as: call.caller)
        }

        add(API.editReport) { call, edit in
            try await editor.edit(call.path(.report), in: call.slug, edit, as: call.caller)
        }
        add(API.deleteReport) { call in try await editor.delete(call.path(.report), in: call.slug, as: call.caller) }
        add(API.restoreReport) { call in try await editor.restore(call.path(.report), in: call.slug, as: call.caller) }
    }
}

extension Call {
    var filter: ReportFilter {
        get throws(Problem) {
            var filter = try ReportFilter(
                bbox: query(.bbox), search: query(.search), author: query(.author), from: query(.from), to: query(.to),
                located: query(.located))
            (filter.status, filter.form, filter.task) = try (query(.status), query(.contentType), query(.task))
            (filter.isOpen, filter.createdFrom, filter.createdTo) = try (
                query(.open), query(.createdFrom), query(.createdTo)
            )
            filter.fields = try FieldFilter.all(in: request.query)
            return filter
        }
    }

    fileprivate func response(for receipt: Submissions.Receipt) throws -> Response {
        var response = try Response.json(receipt.report, status: receipt.isRepeat ? 200 : 201)
        response.headers["Location"] = API.report.path.filled(
            with: Argument(.project, try slug), Argument(.report, receipt.report.id))
        response.headers["Trigpoint-Token"] = receipt.token
        return response
    }
}

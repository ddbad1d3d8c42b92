"""A small OAI-PMH repository with two records a page, which misbehaves on request."""

from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

RECORD = """<record><header><identifier>{id}</identifier></header><metadata>
<dc xmlns="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>{title}</dc:title></dc></metadata></record>"""
DELETED = '<record><header status="deleted"><identifier>{id}</identifier></header></record>'


class OaiServer(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/oai"
        self.now = "2024-03-01T10:00:00Z"
        self.granularity = "YYYY-MM-DDThh:mm:ssZ"
        self.records = {}  # id: (title or None if deleted, datestamp, set)
        self.tokens = {}
        self.requests = []
        self.faults = {}  # a request's number: (status, headers, body)

    def put(self, number, title, set_spec=""):
        self.records[f"oai:test:{number}"] = title, self.now, set_spec

    def envelope(self, content):
        return (
            '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
            f"<responseDate>{self.now}</responseDate>{content}</OAI-PMH>"
        )

    def error(self, code):
        return 422, {}, self.envelope(f'<error code="{code}"/>')

    def answer(self, query):
        self.requests.append(query)
        if fault := self.faults.get(len(self.requests)):
            return fault
        if query["verb"] == "Identify":
            content = f"<Identify><granularity>{self.granularity}</granularity></Identify>"
            return 200, {}, self.envelope(content)
        if "resumptionToken" in query:
            ids = self.tokens.get(query["resumptionToken"])
            return self.page(ids) if ids and len(query) == 2 else self.error("badResumptionToken")
        if query["metadataPrefix"] != "oai_dc":
            return self.error("cannotDisseminateFormat")
        ids = [
            id
            for id, (_, date, set_spec) in self.records.items()
            if date >= query.get("from", "") and query.get("set") in (None, set_spec)
        ]
        return self.page(ids) if ids else self.error("noRecordsMatch")

    def page(self, ids):
        token = f"a&b={len(self.requests)}" if ids[2:] else ""
        self.tokens[token] = ids[2:]
        titles = {id: self.records[id][0] for id in ids[:2]}
        content = "".join(
            (RECORD if t else DELETED).format(id=i, title=t) for i, t in titles.items()
        )
        content += f"<resumptionToken>{token.replace('&', '&amp;')}</resumptionToken>"
        return 200, {}, self.envelope(f"<ListRecords>{content}</ListRecords>")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.answer(dict(parse_qsl(urlsplit(self.path).query)))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass

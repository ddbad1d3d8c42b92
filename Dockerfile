FROM python:3.13-slim AS build
RUN python -m venv /opt/antheap
WORKDIR /src
COPY requirements.txt .
RUN /opt/antheap/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/antheap/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home antheap
COPY --from=build /opt/antheap /opt/antheap
USER 10001
WORKDIR /home/antheap
# Listening beyond loopback needs API keys or ANTHEAP_PUBLIC=true: the image assumes neither.
ENV PATH=/opt/antheap/bin:$PATH PYTHONUNBUFFERED=1 ANTHEAP_HOST=0.0.0.0
EXPOSE 8000
ENTRYPOINT ["antheap"]
CMD ["serve"]

FROM python:3.14-slim
COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source && python -m classtag_site.unread_data \
    && useradd --create-home classtag && install -d -o classtag -m 700 /data
USER classtag
ENV CLASSTAG_DATA=/data CLASSTAG_CACHE=/data/cache
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["classtag"]
CMD ["serve", "--host", "0.0.0.0"]

// Starts Swagger UI on the site's own schema.

const element = document.getElementById("api-docs");

SwaggerUIBundle({
  domNode: element,
  url: element.dataset.schema,
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  // Its default would send the schema's address to swagger.io.
  validatorUrl: null,
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": element.dataset.csrf } }),
});

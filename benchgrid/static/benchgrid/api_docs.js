"use strict";

const domNode = document.getElementById("api-docs");

SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  deepLinking: true,
  validatorUrl: null,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = domNode.dataset.csrfToken;
    return request;
  },
});
